// Playing by pointing: a target, then a move. The server says which are open.

import { bar, capital, field, fill, form, h, number, percent, select } from "./dom.js";
import { ask, pause } from "./net.js";
import { healthBoxes } from "./roster.js";
import { say, trouble } from "./say.js";
import { splitForm } from "./split.js";

const RETRY_MS = 700;
// Which folds are open. That outlasts a go.
const unfolded = new Set();

function fold(name, summary, ...content) {
  const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](name);
  const heading = h("summary", { "data-key": name }, summary);
  return h("details", { open: unfolded.has(name), ontoggle }, heading, content);
}

const group = (title, ...content) => h("div.group", h("h3.caption", title), content);

function oddsText({ hit, mean, dodged }, defending) {
  const levels = mean > 0 && ` · ${mean.toFixed(1)} levels`;
  return [
    bar(hit),
    h("span", h("b", percent(hit)), defending ? " to be hit" : " to hit", levels),
    dodged && h("span.dim", `${percent(dodged.hit)} if dodged`),
  ];
}

export class Moves {
  #offer;
  #shownOptions = [];
  #values = new Map();
  #odds = new Map();
  #asking = false;
  #stopped = false;

  constructor(board, fighter, target) {
    Object.assign(this, { board, fighter, element: h("div.moves") });
    this.choice = { fighter: fighter.id, target, others: [], options: "" };
    this.#load();
  }

  stop() {
    this.#stopped = true;
  }

  choose(change) {
    if (change.target && !this.#offer?.targets.includes(change.target)) return;
    this.choice = { ...this.choice, ...change };
    this.#load();
  }

  /** Ask for the buttons until they fit the latest choice. Until then, the old ones do nothing. */
  async #load() {
    if (this.#asking) return;
    this.#asking = true;
    this.element.setAttribute("aria-busy", true);
    let asked;
    while (asked !== this.choice) this.#offer = await this.#fetch("moves", (asked = this.choice));
    this.#asking = false;
    this.element.setAttribute("aria-busy", false);
    // If the game has moved on, a new board is on its way.
    if (this.#stopped || this.#offer?.moved !== this.board.moved) return;
    this.#draw();
    const odds = this.#offer.weighable ? await this.#fetch("odds", asked) : {};
    if (asked !== this.choice) return;
    for (const [line, { place, defending }] of this.#odds) {
      fill(place, odds?.[line] && oddsText(odds[line], defending));
    }
  }

  async #fetch(path, choice) {
    while (!this.#stopped && choice === this.choice) {
      try {
        return await ask(path, { body: choice });
      } catch (error) {
        if (error.status && error.status !== 429 && error.status < 500) {
          trouble(error.message);
          break;
        }
        await pause(RETRY_MS);
      }
    }
    return undefined;
  }

  #send(line) {
    if (!this.#asking) say(line, { expect: this.board.moved });
  }

  #buttons(name, large) {
    const found = this.#offer.buttons.filter((each) => each.group === name);
    const buttons = found.map(({ label, line, note, help }) => {
      const onclick = () => this.#send(line);
      const attributes = { onclick, title: help || line, "data-key": label, "data-line": line };
      if (!large) return h("button", attributes, label);
      const place = h("span.odds");
      this.#odds.set(line, { place, defending: name === "answer" });
      const title = h("span.title", h("b", label), note && h("span.dim", note));
      return h("button.move", attributes, title, place);
    });
    return buttons.length > 0 && h(`div.${large ? "grid" : "row"}.${name}`, buttons);
  }

  #targets() {
    const chips = this.#offer.targets.map((id) => {
      const target = this.board.fighters.find((fighter) => fighter.id === id);
      const onclick = () => this.choose({ target: id });
      const ally = target.side && target.side === this.fighter.side;
      return h(
        "button.target",
        { onclick, "aria-pressed": id === this.#offer.target, "data-key": `target ${id}` },
        h("span", h("bdi", target.name), ally && h("span.dim", " ally")),
        (target.condition === "ok" && healthBoxes(target)) || h("small", capital(target.word)),
      );
    });
    return chips.length > 0 && group("Target", h("div.row.targets", chips));
  }

  #option({ word, label, kind, choices, most }) {
    const value = this.#values.get(word) ?? "";
    const onchange = ({ target }) => {
      const typed = target.value && `${word} ${target.value}`.trim();
      this.#values.set(word, kind === "flag" ? (target.checked ? word : "") : typed);
      const chosen = this.#shownOptions.map((option) => this.#values.get(option.word));
      this.choose({ options: chosen.filter(Boolean).join(" ") });
    };
    const more = { onchange, "data-key": label };
    const bare = value.slice(word.length).trim();
    if (kind === "number") return field(label, number(bare, { ...more, min: null, max: most }));
    if (kind === "choice") return field(label, select([["", "anywhere"], ...choices], bare, more));
    return h("label.check", h("input", { type: "checkbox", checked: !!value, ...more }), label);
  }

  #alsoSprayed() {
    const { targets, target, options } = this.#offer;
    if (!options.some(({ word }) => word === "yards")) return null;
    const others = this.board.fighters.filter(({ id }) => targets.includes(id) && id !== target);
    return others.map(({ id, name }) => {
      const rest = () => this.choice.others.filter((other) => other !== id);
      const onchange = (event) => this.choose({ others: rest().concat(event.target.checked ? id : []) });
      const checked = this.choice.others.includes(id);
      const box = h("input", { type: "checkbox", checked, onchange, "data-key": `spray ${id}` });
      return h("label.check", box, `Spray ${name} too`);
    });
  }

  #options() {
    this.#shownOptions = this.#offer.options;
    if (!this.#shownOptions.length) return null;
    const controls = this.#shownOptions.map((option) => this.#option(option));
    const flags = controls.filter((control) => control.matches(".check"));
    const chosen = this.choice.options && h("span.chosen", this.choice.options);
    return fold(
      "options",
      ["Options", chosen],
      h("div.row", flags, this.#alsoSprayed()),
      h("div.row", controls.filter((control) => !flags.includes(control))),
    );
  }

  #stunt() {
    if (!this.#offer.buttons.some(({ line }) => /: (declare )?act$/.test(line))) return null;
    const traits = [["", "none"], ...Object.keys(this.fighter.traits)];
    const [first, second, difficulty] = [select(traits), select(traits), number("", { min: 2 })];
    const submit = () => {
      const pool = [first.value, second.value].filter(Boolean).join(" + ");
      const act = this.board.need === "declare" ? "declare act" : "act";
      this.#send(`${this.fighter.spelt}: ${act} ${pool}${difficulty.value && ` vs ${difficulty.value}`}`);
    };
    const fields = [field("Trait", first), field("Plus", second), field("Difficulty", difficulty)];
    return fold("stunt", "Roll for something else", form(fields, "Roll", submit));
  }

  #draw() {
    const { split, obstacle } = this.#offer;
    this.#odds.clear();
    const [attacks, blood, other] = [
      this.#buttons("attack", true),
      this.#buttons("blood"),
      this.#buttons("other"),
    ];
    const send = (words) => this.#send(`${this.fighter.spelt}: ${words}`);
    fill(
      this.element,
      this.#buttons("ready", true),
      this.#buttons("answer", true),
      this.#targets(),
      attacks && group("Attack", attacks),
      obstacle && h("p.advice", obstacle),
      this.#options(),
      split && fold("split", "Split the action", splitForm(split, send)),
      this.#stunt(),
      blood && group("Spend blood", blood),
      other && group("Or", other),
    );
  }
}
