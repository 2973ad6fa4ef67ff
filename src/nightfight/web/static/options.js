// The options of an attack or a defence, as the words that follow it on its line.

import { check, field, h, number, select } from "./dom.js";
import { fold } from "./folds.js";
import { quoted } from "./say.js";

const isEffort = ({ effort, kind }) => effort && kind === "flag";

export class Options {
  // Whom an attack's button gives a standing order, if it does that instead.
  ordered = "";
  #values = new Map();
  #others = new Set();
  #shown = [];
  #summary = h("span.chosen");
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  clear() {
    this.ordered = "";
    this.#values.clear();
    this.#others.clear();
    this.#changed();
  }

  #words(among = this.#shown) {
    const chosen = among.filter(({ word }) => this.#values.get(word));
    const said = ({ word, kind }) => (kind === "flag" ? word : `${word} ${this.#values.get(word)}`);
    return chosen.map(said).join(" ").trim();
  }

  #changed() {
    const [options, others] = [this.#words(), [...this.#others]];
    const more = others.length > 0 && `${others.length} more covered`;
    this.#summary.textContent = [options, more, this.ordered && "on every go"].filter(Boolean).join(", ");
    this.#onChange({ options, others, effort: this.#words(this.#shown.filter(({ effort }) => effort)) });
  }

  #control({ word, label, kind, choices, most }) {
    const value = this.#values.get(word) ?? "";
    const oninput = ({ target }) => {
      const typed = kind === "number" ? target.value && String(parseInt(target.value)) : target.value;
      this.#values.set(word, kind === "flag" ? target.checked : typed);
      this.#changed();
    };
    const more = { oninput, "data-key": label };
    if (kind === "number") return field(label, number(value, { ...more, min: null, max: most }));
    if (kind === "choice") return field(label, select([["", "anywhere"], ...choices], value, more));
    return check(label, { checked: Boolean(value), ...more });
  }

  #spray(name) {
    const oninput = ({ target }) => {
      this.#others[target.checked ? "add" : "delete"](name);
      this.#changed();
    };
    return check(name, { checked: this.#others.has(name), oninput, "data-key": `spray ${name}` });
  }

  #order({ name, spelt, side }) {
    const oninput = ({ target }) => {
      this.ordered = target.value;
      this.#changed();
    };
    const choices = [["", "no, only this once"], [spelt, `by ${name}`]];
    if (side) choices.push([quoted(side), `by all of ${side}`]);
    return field("Repeat the attack on every go", select(choices, this.ordered, { oninput, "data-key": "order" }));
  }

  /** An option that no longer applies drops out of the line. */
  show(options) {
    const before = this.#words();
    this.#shown = options;
    if (this.#words() !== before) queueMicrotask(() => this.#changed());
  }

  /** What any roll can take stays in view. */
  drawEffort() {
    return h("div.row", this.#shown.filter(isEffort).map((each) => this.#control(each)));
  }

  /** `sprayed` are those whom a spray or a blast could also cover; `orderable`, a fighter who takes orders. */
  drawRest(sprayed, orderable) {
    const rest = this.#shown.filter((each) => !isEffort(each));
    const controls = (flags) => rest.filter(({ kind }) => (kind === "flag") === flags).map((o) => this.#control(o));
    if (!rest.length && !sprayed.length && !orderable) return null;
    return fold(
      ["Options", orderable && " and standing orders", this.#summary],
      h("div.checks", controls(true)),
      h("div.row", controls(false)),
      sprayed.length > 0 &&
        h("fieldset.checks", h("legend", "A spray or a blast also covers"), sprayed.map((foe) => this.#spray(foe))),
      orderable && h("div.row", this.#order(orderable)),
    );
  }
}
