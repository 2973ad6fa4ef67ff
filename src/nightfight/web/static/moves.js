// Playing by pointing: a target, then a move. The server says which are open.

import { bar, capital, fill, h, percent } from "./dom.js";
import { splitFold, stuntFold } from "./folds.js";
import { ask, pause } from "./net.js";
import { Options } from "./options.js";
import { healthBoxes } from "./roster.js";
import { say, trouble } from "./say.js";

const RETRY_MS = 700;

const group = (title, ...content) => h("div.group", h("h3.caption", title), content);
const keyOf = ({ label, weapon }) => `${label} ${weapon}`.trim();

function oddsText({ hit, mean, dodged }, defending) {
  return [
    bar(hit),
    h("span", h("b", percent(hit)), defending ? " to be hit" : " to hit"),
    dodged && h("span.dim", `${percent(dodged.hit)} if dodged`),
    mean > 0 && h("span.dim", `${mean < 0.05 ? "<0.1" : mean.toFixed(1)} levels expected`),
  ];
}

/** The moves of one fighter, for as long as the same thing is asked of them. */
export class Moves {
  element = h("div.moves");
  #choice;
  #offer;
  #loaded;
  #stopped = false;
  // Each part of the panel, with the data that it was drawn from.
  #parts = new Map();
  #options = new Options((change) => this.#choose(change));

  constructor(board, id) {
    this.#choice = { fighter: id, target: null, others: [], options: "" };
    this.update(board);
  }

  update(board) {
    this.board = board;
    this.fighter = board.fighters.find(({ id }) => id === this.#choice.fighter);
    this.#choose({});
  }

  stop() {
    this.#stopped = true;
  }

  pointAt(target) {
    if (this.#offer?.targets.includes(target)) this.#choose({ target });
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
      fill(place, odds?.[move.line] && oddsText(odds[move.line], move.group === "answer"));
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
  async #press(key) {
    const { moved } = this.board;
    await this.#loaded;
    const move = this.#offer.buttons.find((each) => keyOf(each) === key);
    if (!move || this.#stopped || this.#offer.moved !== moved) return;
    const ordered = move.group === "attack" && this.#options.ordered;
    const taken = await this.#send(ordered ? `order ${ordered} ${move.words}` : move.line);
    if (!taken || !["attack", "answer"].includes(move.group)) return;
    // Willpower that was spent on one attack must not go on the next unasked.
    this.#parts.get("options").drawn = null;
    this.#options.clear();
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

  #buttons(name, title, large = false) {
    const found = this.#offer.buttons.filter((each) => each.group === name);
    const button = ({ label, weapon, note, help }) => {
      const key = keyOf({ label, weapon });
      const attributes = { onclick: () => this.#press(key), title: help, "data-key": key };
      if (!large) return h("button", attributes, label);
      const heading = h("span.title", h("b", label), h("bdi.dim", weapon || note));
      return h("button.move", attributes, heading, h("span.odds"));
    };
    const faces = found.map(({ line, words, ...face }) => face);
    this.#part(name, found.length > 0 && [title, faces], () => {
      const buttons = h(large ? "div.grid" : "div.row", faces.map(button));
      return title ? group(title, buttons) : buttons;
    });
  }

  #chip(target) {
    const { id, name, side, condition, word } = target;
    const onclick = () => this.pointAt(id);
    return h(
      "button.target",
      { onclick, "aria-pressed": id === this.#offer.target, "data-key": `target ${id}` },
      h("span", h("bdi", name), side && side === this.fighter.side && h("span.dim", " ally")),
      (condition === "ok" && healthBoxes(target)) || h("small", capital(word)),
    );
  }

  #draw() {
    const { fighter, board } = this;
    const { targets, target, options, split, obstacle, buttons } = this.#offer;
    const foes = targets.map((id) => board.fighters.find((each) => each.id === id));
    const sprayed = options.some(({ word }) => word === "yards") ? foes.filter(({ id }) => id !== target) : [];
    const act = buttons.find((each) => each.group === "stunt")?.line;
    this.#buttons("ready", "", true);
    this.#buttons("answer", "", true);
    this.#part("targets", foes.length > 0 && [foes, target], () =>
      group("Target", h("div.row", foes.map((foe) => this.#chip(foe)))),
    );
    this.#buttons("attack", "Attack", true);
    this.#part("obstacle", obstacle, () => h("p.advice", obstacle));
    const orderable = board.role === "storyteller" && foes.length > 0 && fighter;
    this.#part("options", options.length > 0 && [options, sprayed.map(({ id }) => id)], () =>
      this.#options.draw(options, sprayed, orderable),
    );
    this.#part("split", split, () => splitFold(split, (words) => this.#send(`${fighter.spelt}: ${words}`)));
    this.#part("stunt", act, () => stuntFold(fighter, (words) => this.#send(`${act} ${words}`.trim())));
    this.#buttons("blood", `Spend blood · ${fighter.blood} left`);
    this.#buttons("other", "Or");
    this.#buttons("habit", "From now on");
  }
}
