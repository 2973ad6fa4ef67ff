// The map: tokens to tap and to drag, over ground on which a point can be chosen.

import { $, button, capital, fill, h } from "./dom.js";
import { spread, View } from "./layout.js";
import { say } from "./say.js";
import { grid, inYards, marker, ring, sightLine, tether } from "./terrain.js";

const NAMED = { width: 54, height: 54, above: 17 };
const SMALL = { width: 26, height: 26, above: 14 };
// Names are left off once they would take this share of the map.
const CROWDED = 0.45;
const COLOURS = 6;
const EDGE = 10_000;
const DRAG_PIXELS = 5;
const STEP_PIXELS = 10;
const MOST_ZOOM = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const [field, ground] = [$("#field"), $("#ground")];

let board, handlers, fitted, view;
// Whoever is choosing a move: their `name` and `point`, and the server's `offer`.
let aim = null;
// The fighter whom the Storyteller is placing, and where so far.
let held = null;
let dragging = false;
let zoom = 1;

const named = (name) => board.fighters.find((fighter) => fighter.name === name);
const isStoryteller = () => board.role === "storyteller";
const present = () => board.fighters.filter(({ condition }) => !["out", "fled"].includes(condition));
const onMap = (point) => point.map((yards) => Math.min(Math.max(yards, -EDGE), EDGE));
const mayPoint = () => Boolean(aim && named(aim.name)?.at);

function pointUnder({ clientX, clientY }) {
  const { left, top } = field.getBoundingClientRect();
  return onMap(view.yards([clientX - left, clientY - top]));
}

function stepped(from, { key, shiftKey }) {
  const yards = Math.max(Math.round(STEP_PIXELS / view.scale), 1) * (shiftKey ? 5 : 1);
  return onMap(from.map((each, axis) => each + ARROWS[key][axis] * yards));
}

function hold(next) {
  held = next;
  draw();
}

function putDown(at = held.at) {
  const fighter = named(held.name);
  hold(null);
  if (fighter && String(at) !== String(fighter.at)) say(`place ${fighter.spelt} ${at.join(" ")}`);
}

/** The tokens are not drawn again meanwhile, as that would drop the one in hand. */
function startDrag(down, name) {
  const token = down.currentTarget;
  const listening = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: listening.signal });
  on("pointermove", (event) => {
    dragging ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS;
    if (!dragging) return;
    held = { name, at: pointUnder(event) };
    token.classList.add("held");
    standAt(token, view.pixels(held.at));
    fill($("#legend"), caption());
  });
  const end = ({ type }) => {
    listening.abort();
    if (!dragging) return;
    dragging = false;
    if (type === "pointerup") putDown();
    else hold(null);
  };
  on("pointerup", end);
  on("pointercancel", end);
}

function standAt(token, [x, y]) {
  Object.assign(token.style, { left: `${x}px`, top: `${y}px` });
}

function initials(name) {
  const [first, ...rest] = name.split(" ");
  const last = rest.at(-1) ?? "";
  return /^\d+$/.test(last) ? (last.length > 1 ? last : [...first][0] + last) : [...first][0] + ([...last][0] ?? "");
}

function sides() {
  const arrived = board.fighters.toSorted((a, b) => a.arrival - b.arrival);
  return [...new Set(arrived.map(({ side }) => side).filter(Boolean))];
}

const colourOf = (side, all) => (side ? `.side${all.indexOf(side) % COLOURS}` : "");

function health({ track, bashing, lethal, aggravated }) {
  if (bashing === null) return h("span.life.unknown");
  const left = h("i");
  left.style.width = `${Math.max(1 - (bashing + lethal + aggravated) / track, 0) * 100}%`;
  return h("span.life", left);
}

function token(fighter, spot, colour) {
  const { name, side, word, condition, at, effects } = fighter;
  const yards = aim && Object.hasOwn(aim.offer.yards, name) && `${inYards(aim.offer.yards[name])} away`;
  const label = [name, side, word, ...effects.map((each) => each.name), yards || `at ${at.join(" ")}`].filter(Boolean).join(", ");
  const onkeydown = (event) => {
    if (!isStoryteller() || !(event.key in ARROWS)) return;
    event.preventDefault();
    hold({ name, at: stepped(held?.name === name ? held.at : at, event) });
  };
  const element = h(
    `button.token${colour}${condition === "ok" ? "" : ".down"}${isStoryteller() ? ".movable" : ""}`,
    {
      onclick: () => (held ? putDown(held.name === name ? held.at : at) : handlers.onToken(name)),
      onpointerdown: (event) => isStoryteller() && event.button === 0 && startDrag(event, name),
      onkeydown,
      title: label,
      "aria-label": label,
      "aria-current": board.awaited.some(({ who }) => who === name),
      "aria-pressed": aim?.offer.target === name && !aim.point,
      "data-key": `token ${name}`,
    },
    h("span.disc", { "data-initials": initials(name) }),
    health(fighter),
    // The disc has the number, and the label has no room to spare.
    h("bdi.called", name.replace(/ \d+$/, "")),
  );
  standAt(element, spot);
  return element;
}

/** How far the moves go, as [their names, the yards]. */
function reaches() {
  const all = Object.entries(aim.offer.paces);
  const going = (yards) => all.filter(([, most]) => most === yards).map(([pace]) => pace).join(" or ");
  return [...new Set(all.map(([, yards]) => yards))].map((yards) => [going(yards), yards]);
}

function caption() {
  if (held) {
    const how = dragging ? "" : " Tap the map, or use the arrow keys and Enter.";
    return h("span", h("bdi", held.name), ` to ${held.at.join(" ")}.${how}`);
  }
  if (!mayPoint() || !(reaches().length || Object.hasOwn(aim.offer.yards, aim.offer.target))) {
    const all = sides();
    return [all.map((side) => h(`bdi.key${colourOf(side, all)}`, side)), isStoryteller() && h("span", "Drag a token to place it.")];
  }
  const { target, yards } = aim.offer;
  const reach = reaches().map((each) => each.join(" ")).join(", ");
  return [
    !aim.point && Object.hasOwn(yards, target) && h("b", h("bdi", target), ` is ${inYards(yards[target])} away.`),
    h("span", reach && `${capital(reach)} yards. `, "Tap a point or a token."),
  ];
}

function terrain(placed, spots) {
  const circle = (look, at, yards, label) => ring(view, look, at, yards, label, spots);
  const from = mayPoint() && named(aim.name).at;
  const to = from && (aim.point ?? named(aim.offer.target)?.at);
  const spotOf = (name) => spots[placed.findIndex((fighter) => fighter.name === name)];
  const sight = to && [spotOf(aim.name), aim.point ? view.pixels(to) : spotOf(aim.offer.target)];
  const blasts = from ? aim.offer.buttons.filter(({ at, radius }) => radius && String(at) === String(to)) : [];
  return [
    grid(view),
    board.areas.map(({ at, radius, effect }) => circle("cloud", at, radius, effect)),
    board.blast && circle("blast", board.blast.at, board.blast.radius, "blast"),
    blasts.map(({ at, radius, weapon }) => circle("aimed", at, radius, weapon)),
    from && reaches().map(([paces, yards]) => circle("reach", from, yards, paces)),
    to && sight.every(Boolean) && sightLine(...sight),
    placed.map(({ at }, n) => tether(view.pixels(at), spots[n])),
    from && aim.point && marker(view.pixels(aim.point)),
    held && marker(view.pixels(held.at)),
  ];
}

function tray() {
  if (held) return button(`Leave ${held.name} be`, () => hold(null), ".quiet");
  const off = isStoryteller() ? present().filter(({ at }) => !at) : [];
  const pick = (name) => () => {
    hold({ name, at: view.centre.map(Math.round) });
    ground.focus({ preventScroll: true });
  };
  return off.map(({ name }) => button(`Place ${name}`, pick(name), ".quiet"));
}

function draw() {
  if (!board || dragging) return;
  const placed = present().filter(({ at }) => at).sort((a, b) => a.arrival - b.arrival);
  $("#map").hidden = !placed.length;
  if (!placed.length) return void ([fitted, held, zoom] = [null, null, 1]);
  const { clientWidth: width, clientHeight: height } = field;
  if (!width) return;
  const corners = ({ at: [x, y], radius }) => [[x - radius, y - radius], [x + radius, y + radius]];
  fitted = View.of([...placed.map(({ at }) => at), ...board.areas.flatMap(corners)], width, height, fitted);
  view = fitted.widened(zoom);
  const crowded = placed.length * NAMED.width * NAMED.height > width * height * CROWDED;
  const spots = spread(placed.map(({ at }) => view.pixels(at)), crowded ? SMALL : NAMED, view);
  const all = sides();
  field.classList.toggle("crowded", crowded);
  ground.hidden = !(held || mayPoint());
  $("#closer").disabled = zoom === 1;
  $("#wider").disabled = zoom === MOST_ZOOM;
  fill($("#terrain"), terrain(placed, spots));
  fill($("#tokens"), placed.map((fighter, n) => token(fighter, spots[n], colourOf(fighter.side, all))));
  fill($("#legend"), caption());
  fill($("#tray"), tray());
}

export function drawMap(nextBoard, nextAim, nextHandlers) {
  [board, aim, handlers] = [nextBoard, nextAim, nextHandlers];
  draw();
}

ground.addEventListener("click", (event) => {
  // A click that no pointer made is a press of Enter.
  const tapped = event.detail > 0 ? pointUnder(event) : undefined;
  if (held) putDown(tapped);
  else if (tapped) handlers.onPoint(tapped);
});

ground.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  if (held) hold({ ...held, at: stepped(held.at, event) });
  else handlers.onPoint(stepped(aim.point ?? named(aim.name).at, event));
});

field.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !dragging) held ? hold(null) : handlers.onPoint(null);
});

for (const [selector, times] of [["#wider", 2], ["#closer", 0.5]]) {
  $(selector).addEventListener("click", () => {
    zoom *= times;
    draw();
  });
}

new ResizeObserver(draw).observe(field);
