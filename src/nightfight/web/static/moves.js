// Playing by pointing: a target, then a move. The server says which are open.

import { bar, button, capital, fill, h, percent } from "./dom.js";
import { splitFold, stuntFold } from "./folds.js";
import { ask, pause } from "./net.js";
import { Options } from "./options.js";
import { powerForm } from "./powers.js";
import { healthBoxes } from "./roster.js";
import { say, trouble } from "./say.js";

const RETRY_MS = 700;
const SUFFERED = { stake: "staked", hold: "held", disarm: "disarmed" };

const group = (title, ...content) => h("div.group", h("h3.caption", title), content);
const keyOf = ({ label, weapon }) => `${label} ${weapon}`.trim();

function oddsText({ aim, chance, mean, dodged, left_out: leftOut }, group) {
  const answering = group === "answer";
  const doing = answering ? `be ${SUFFERED[aim] ?? "hit"}` : (aim ?? (group === "power" ? "work" : "hit"));
  return [
    bar(chance),
    h("span", h("b", percent(chance)), ` to ${doing}`),
    dodged && h("span.dim", `${percent(dodged.chance)} if dodged`),
    mean > 0 && h("span.dim", `${mean < 0.05 ? "<0.1" : mean.toFixed(1)} levels expected`),
    leftOut?.length > 0 && h("span.dim", `Not counted: ${leftOut.join(", ")}`),
  ];
}

/** The moves of one fighter, for as long as the same thing is asked of them. */
export class Moves {
  element = h("div.moves");
  #choice;
  #offer;
  #loaded;
  #onAim;
  #stopped = false;
  // Each part of the panel, with the data that it was drawn from.
  #parts = new Map();
  #options = new Options((change) => this.#choose(change));

  /** `onAim` is called whenever there is something new for the map to show. */
  constructor(board, name, onAim) {
    this.#choice = { fighter: name, target: null, others: [], options: "", effort: "" };
    this.#onAim = onAim;
    this.update(board);
  }

  update(board) {
    const was = this.fighter?.at;
    this.board = board;
    this.fighter = board.fighters.find(({ name }) => name === this.#choice.fighter);
    this.#choose(String(was) === String(this.fighter.at) ? {} : { point: null });
  }

  get aim() {
    return this.#offer && { name: this.fighter.name, point: this.#choice.point, offer: this.#offer };
  }

  stop() {
    this.#stopped = true;
  }

  pointAt(target) {
    if (this.#offer?.targets.includes(target)) this.#choose({ target, point: null });
  }

  pointTo(point) {
    this.#choose({ point });
    this.#onAim();
  }

  #choose(change) {
    this.#choice = { ...this.#choice, ...change };
    this.element.setAttribute("aria-busy", true);
    this.#loaded ??= this.#load();
  }

  /** Ask for the buttons until they fit the latest choice. */
  async #load() {
    let asked, offer;
    while (asked !== this.#choice) offer = await this.#fetch("moves", (asked = this.#choice));
    this.#loaded = null;
    // If the game has moved on, a new board is on its way.
    if (this.#stopped || offer?.moved !== this.board.moved) return;
    this.#offer = offer;
    this.#draw();
    this.#onAim();
    this.element.setAttribute("aria-busy", false);
    this.#weigh(asked);
  }

  async #weigh(asked) {
    const { weighable, buttons } = this.#offer;
    const places = [...this.element.querySelectorAll(".odds")];
    for (const place of places) place.classList.add("stale");
    const odds = weighable ? await this.#fetch("odds", asked) : {};
    if (asked !== this.#choice) return;
    for (const place of places) {
      const move = buttons.find((each) => keyOf(each) === place.parentElement.dataset.key);
      fill(place, odds?.[move.line] && oddsText(odds[move.line], move.group));
      place.classList.remove("stale");
    }
  }

  async #fetch(path, choice) {
    while (!this.#stopped && choice === this.#choice) {
      try {
        return await ask(path, { body: choice });
      } catch (error) {
        if (error.status && error.status !== 429 && error.status < 500) {
          if (!this.#stopped) trouble(error.message);
          break;
        }
        await pause(RETRY_MS);
      }
    }
    return undefined;
  }

  #send = (line) => say(line, { expect: this.board.moved });

  /** A press that comes just after a choice waits for that choice's line. */
  async #press(key, said) {
    const { moved } = this.board;
    await this.#loaded;
    const move = this.#offer.buttons.find((each) => keyOf(each) === key);
    if (!move || this.#stopped || this.#offer.moved !== moved) return;
    if (move.form && said === undefined) return this.#fillIn(move.form);
    if (move.obstacle) return trouble(move.obstacle);
    if (move.warning && said === undefined) return this.#warn(move);
    const ordered = move.group === "attack" && this.#options.ordered;
    const taken = await this.#send(ordered ? `order ${ordered} ${move.words}` : move.line + (said ?? ""));
    const { options, effort } = this.#choice;
    if (taken) this.#moveOn(move.group === "attack" || [options, effort].some((words) => words && move.words.endsWith(words)));
  }

  /** The stunt's line ends in the effort that was chosen, and its roll comes before that. */
  async #stunt(roll, description) {
    await this.#loaded;
    const move = this.#offer.buttons.find(({ group }) => group === "stunt");
    if (!move || this.#stopped) return;
    const line = move.line.slice(0, -move.words.length) + ["act", roll, this.#choice.effort].filter(Boolean).join(" ");
    if (await this.#send(description ? `${line} # ${description}` : line)) this.#moveOn(true);
  }

  /** Options that a move has not used, as a boost does not, stay chosen. */
  #moveOn(usedOptions) {
    this.#choose({ point: null, power: null });
    if (!usedOptions) return;
    // Willpower that was spent on one roll must not go on the next unasked.
    for (const name of ["effort", "options"]) this.#parts.get(name).drawn = null;
    this.#options.clear();
  }

  #warn(move) {
    const dismiss = () => this.#part("warning", null);
    const choices = [button("Do it anyway", () => this.#press(keyOf(move), ""), ".primary"), button("Not now", dismiss, ".quiet")];
    this.#part("warning", move.line, () => h("div.notice", { role: "alert" }, h("p", move.warning), h("div.row", choices)));
    this.#parts.get("warning").place.scrollIntoView({ block: "nearest" });
  }

  /** Open a power's form. */
  async #fillIn({ name, targets }) {
    if (this.#choice.power?.name !== name) this.#choose({ power: { name, targets } });
    await this.#loaded;
    const filling = this.element.querySelector(".filling");
    filling?.scrollIntoView({ block: "nearest" });
    filling?.querySelector("input, select, button").focus({ preventScroll: true });
  }

  /**
   * A part of the panel, which is drawn again only when its data has changed. That keeps what is
   * half typed, and a button under a finger.
   */
  #part(name, data, draw) {
    if (!this.#parts.has(name)) {
      this.#parts.set(name, { place: this.element.appendChild(h(`div.part.${name}`)) });
    }
    const [part, drawn] = [this.#parts.get(name), JSON.stringify(data)];
    if (part.drawn !== drawn) fill(part.place, data && draw(data));
    part.drawn = drawn;
  }

  #buttons(name, title, large = false, shown = true) {
    const found = shown ? this.#offer.buttons.filter((each) => each.group === name) : [];
    found.sort((a, b) => Boolean(a.obstacle) - Boolean(b.obstacle));
    const open = this.#choice.power?.name;
    const face = ({ label, weapon, note, help, obstacle, form }) => {
      const key = keyOf({ label, weapon });
      const attributes = { onclick: () => this.#press(key), title: large ? help : help || note, "data-key": key };
      if (form) attributes["aria-expanded"] = form.name === open;
      else if (obstacle) attributes["aria-disabled"] = true;
      if (!large) return h("button", { ...attributes, title: obstacle ?? attributes.title }, label);
      const heading = h("span.title", h("b", label, form && "…"), h("bdi.dim", weapon || note));
      const barred = obstacle && h("span.why", obstacle);
      return h(barred ? "button.move.barred" : "button.move", attributes, heading, barred || h("span.odds"));
    };
    const faces = found.map(({ line, words, at, ...rest }) => rest);
    return [
      found.length > 0 && [title, faces, name === "power" && open],
      () => {
        const buttons = h(large ? "div.grid" : "div.row", faces.map(face));
        return title ? group(title, buttons) : buttons;
      },
    ];
  }

  #group(name, ...how) {
    this.#part(name, ...this.#buttons(name, ...how));
  }

  #chip(target) {
    const { name, side, condition, word } = target;
    const { yards, target: chosen } = this.#offer;
    const more = [side && side === this.fighter.side && "ally", Object.hasOwn(yards, name) && `${yards[name]} yd`];
    return h(
      "button.target",
      { onclick: () => this.pointAt(name), "aria-pressed": name === chosen, "data-key": `target ${name}` },
      h("span", h("bdi", name), more.map((each) => each && h("span.dim", ` ${each}`))),
      (condition === "ok" && healthBoxes(target)) || h("small", capital(word)),
    );
  }

  /** On a phone the targets are one row, which scrolls. */
  #showTarget() {
    const chip = this.element.querySelector('.target[aria-pressed="true"]');
    if (chip) chip.parentElement.scrollLeft = chip.offsetLeft - (chip.parentElement.clientWidth - chip.offsetWidth) / 2;
  }

  /** What can be done at the point that was tapped. */
  #drawPoint() {
    const { point } = this.#choice;
    const [data, draw] = this.#buttons("travel", "", true);
    const forget = button("Forget the point", () => this.pointTo(null), ".quiet.flush");
    const fresh = point && JSON.stringify([point, data]) !== this.#parts.get("there")?.drawn;
    this.#part("there", point && [point, data], () => group(`At ${point.join(" ")}`, data && draw(), h("div.row", forget)));
    if (fresh) this.#parts.get("there").place.scrollIntoView({ block: "nearest" });
  }

  #drawPowerForm() {
    const { buttons, targets } = this.#offer;
    const power = buttons.find(({ form }) => form && form.name === this.#choice.power?.name);
    this.#part("details", power && [power.label, power.form.takes, targets.toSorted()], () =>
      powerForm(power, targets, {
        onChange: (change) => this.#choose({ power: { ...this.#choice.power, ...change } }),
        onUse: (said) => this.#press(keyOf(power), said),
        onClose: () => this.#choose({ power: null }),
      }),
    );
  }

  #draw() {
    const { fighter, board } = this;
    const { targets, target, yards, several, options, split, obstacle, buttons } = this.#offer;
    const foes = targets.map((name) => board.fighters.find((each) => each.name === name));
    const sprayed = several ? targets.filter((name) => name !== target) : [];
    const has = (name) => buttons.some((each) => each.group === name);
    const orderable = board.role === "storyteller" && ["go", "declare"].includes(board.need) && !has("ready") && fighter;
    const { point } = this.#choice;
    this.#drawPoint();
    this.#group("ready", "", true);
    this.#group("answer", "", true);
    this.#group("order", "On every go from now on");
    this.#part("targets", foes.length > 0 && [foes, target, yards], () =>
      group("Target", h("div.row", foes.map((foe) => this.#chip(foe)))),
    );
    this.#showTarget();
    this.#options.show(options);
    this.#part("effort", options.length > 0 && options, () => this.#options.drawEffort());
    this.#group("attack", "Attack", true);
    this.#part("obstacle", obstacle, () => h("p.advice.small", obstacle));
    this.#part("options", options.length > 0 && [options, sprayed, Boolean(orderable)], () =>
      this.#options.drawRest(sprayed, orderable),
    );
    this.#group("travel", "Move", true, !point);
    this.#group("retreat", has("travel") ? "" : "Move");
    this.#group("power", "Powers", true);
    this.#drawPowerForm();
    this.#part("split", split, () => splitFold(split, (words) => this.#send(`${fighter.spelt}: ${words}`)));
    this.#part("stunt", has("stunt"), () => stuntFold(fighter, (...said) => this.#stunt(...said)));
    this.#group("aimed", "");
    this.#group("feed", `Feed on ${target}`);
    this.#part("warning", null);
    this.#group("gift", `To ${target}`);
    this.#group("blood", `Spend blood · ${fighter.blood} left`);
    this.#group("will", `Spend Willpower · ${fighter.willpower} left`);
    this.#group("shape", "Change form");
    this.#group("rage", `Spend Rage · ${fighter.rage} left`);
    this.#group("other", "Or");
    this.#group("habit", "From now on");
  }
}
