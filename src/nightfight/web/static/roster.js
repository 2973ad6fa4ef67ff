// The initiative order, with how everyone stands.

import { $, capital, fill, h } from "./dom.js";
import { effectTag } from "./effects.js";

export const WOUNDS = ["aggravated", "lethal", "bashing"];
const MOST_DROPS = 20;
const AWAITED = { go: "To act", answer: "To answer", declare: "To declare", initiative: "To roll" };

let shown;

/** A health track, from the type of the wound in each box. */
export function boxes(marks) {
  const count = (type) => marks.filter((mark) => mark === type).length;
  const told = WOUNDS.filter(count).map((type) => `${count(type)} ${type}`);
  const label = `Wounds: ${told.join(", ") || "none"}`;
  return h("span.boxes", { role: "img", "aria-label": label, title: label }, marks.map((mark) => h(`i.${mark}`)));
}

export function healthBoxes(fighter) {
  if (fighter.bashing === null) return null;
  const marks = WOUNDS.flatMap((type) => Array(fighter[type]).fill(type));
  return boxes(Array.from({ length: fighter.track }, (_, n) => marks[n] ?? "clear"));
}

function blood({ blood: left, max_blood: most, kind }) {
  if (!most || (kind === "mortal" && left === most)) return null;
  const drops = Array.from({ length: most }, (_, n) => h(n < left ? "i.full" : "i"));
  const pool = most <= MOST_DROPS && h("span.drops", { "aria-hidden": true }, drops);
  return h("p.blood", `Blood ${left}/${most}`, pool);
}

function gear({ weapons, ammo, armor, willpower, rage, max_blood: blood, traits }) {
  const arms = (weapons ?? []).map((name) => {
    const rounds = Object.hasOwn(ammo, name) ? ammo[name] : null;
    return rounds === null ? name : `${name} (${rounds} round${rounds === 1 ? "" : "s"})`;
  });
  const raging = rage > 0 || (!blood && traits?.rage > 0);
  return [willpower !== null && `Willpower ${willpower}`, raging && `Rage ${rage}`, ...arms, armor].filter(Boolean);
}

/** How a fighter stands, in one line, for a screen that has no room for their card. */
export function vitals(fighter, withName) {
  const { name, word, penalty, condition, blood: left, max_blood: most, kind, willpower } = fighter;
  return [
    withName && h("bdi", name),
    healthBoxes(fighter),
    h("span", capital(word), condition === "ok" && penalty > 0 && ` −${penalty}`),
    most > 0 && kind !== "mortal" && h("span", `Blood ${left}/${most}`),
    h("span", `Willpower ${willpower}`),
    fighter.effects.map(({ label }) => h("span.tag", label)),
  ];
}

function card(board, fighter, { onPoint, onOpen }) {
  const awaited = board.awaited.some(({ who }) => who === fighter.name);
  const able = fighter.condition === "ok";
  const tags = [...fighter.marks, ...(fighter.plans ?? []), fighter.hidden && "sheet hidden"];
  const player = fighter.mine && board.role === "player" ? "you" : fighter.player;
  const belongs = [fighter.side, player].filter(Boolean).join(" · ");
  const open = (event) => {
    event.stopPropagation();
    onOpen(fighter.name);
  };
  const sheet = { onclick: open, "aria-label": `${fighter.name}'s sheet`, "data-key": fighter.name };
  return h(
    `li.fighter${awaited ? ".due" : ""}${able ? "" : ".down"}`,
    { onclick: () => onPoint(fighter.name), "aria-current": awaited },
    h("span.initiative", { title: "Initiative" }, fighter.initiative),
    h(
      "div.body",
      h("p.who", h("bdi.name", fighter.name), h("bdi.dim", belongs)),
      h(
        "p.health",
        healthBoxes(fighter),
        h("span.word", capital(fighter.word), able && fighter.penalty > 0 && ` −${fighter.penalty}`),
        awaited && h("span.badge", AWAITED[board.need]),
      ),
      blood(fighter),
      h(
        "p.gear",
        gear(fighter).join(" · "),
        fighter.effects.map((effect) => effectTag(board, fighter, effect)),
        tags.map((tag) => tag && h("span.tag", tag)),
      ),
    ),
    fighter.traits && h("button.quiet", sheet, "Sheet"),
  );
}

function stageOf({ phase, turn }) {
  const stages = {
    peace: "At the table",
    rolling: `Rolling for turn ${turn + 1}`,
    declaring: `Turn ${turn} · declaring`,
    between: `Turn ${turn} is over`,
  };
  return stages[phase] ?? `Turn ${turn}`;
}

/** Keep whoever is due in view. */
function showDue() {
  const { scrollHeight, clientHeight } = $("#cast");
  if (scrollHeight > clientHeight) $(".fighter.due")?.scrollIntoView({ block: "nearest" });
}

export function drawRoster(board, handlers) {
  $("#stage").textContent = stageOf(board);
  const cards = board.fighters.map((fighter) => card(board, fighter, handlers));
  fill($("#roster"), cards.length ? cards : h("li.dim", "Nobody yet."));
  if (board.moved !== shown) showDue();
  shown = board.moved;
}
