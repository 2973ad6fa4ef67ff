// The Storyteller's editor for the rules: what is in force, one house rule, and a change of them all.

import { part } from "./dialog.js";
import { button, capital, field, fill, form, h, input, number, select } from "./dom.js";
import { contentOf, fileField } from "./fields.js";
import { ask } from "./net.js";
import { attempt, quoted, say, trouble } from "./say.js";

const EDITIONS = { channel: "Channel (second edition)", revised: "Revised", v20: "V20" };
const GROUPS = { settings: "Settings", numbers: "Numbers" };

const editionName = (edition) => EDITIONS[edition] ?? edition;
const keyName = (key) => capital(key.replaceAll("-", " ").replaceAll(".", " › "));
const valueOf = (rules, key) => rules.settings[key] ?? rules.numbers[key];
const setting = (key, value) => `rules set ${key} ${/^[\w-]+$/.test(value) ? value : quoted(value)}`;

function summary({ name, edition, differences: { length } }) {
  const house = length ? `with ${length} house ${length === 1 ? "rule" : "rules"}` : "with no house rules";
  return `${name ? `“${name}”: ` : ""}${editionName(edition)}, ${house}`;
}

function listing(differences, edition, action = () => null) {
  const row = (each) => {
    const original = h("span.dim", ` (${editionName(edition)}: ${each.was})`);
    return h("li.row.borne", h("p", h("b", `${keyName(each.key)}: `), each.now, original), action(each));
  };
  return differences.length > 0 && h("ul.differences", { tabindex: 0 }, differences.map(row));
}

function inForce(rules, change) {
  const takeBack = ({ key, was }) => {
    if (rules.fighting || valueOf(rules, key) === undefined) return null;
    const control = button("Take back", () => change(setting(key, was)));
    control.setAttribute("aria-label", `Take back ${keyName(key)}`);
    return control;
  };
  return part("In force", h("p.strong", { role: "status" }, summary(rules)), listing(rules.differences, rules.edition, takeBack));
}

function valueControl(value, choices) {
  if (choices.length) return select(choices, value);
  return /^-?\d+$/.test(value) ? number(value, { min: null, required: true }) : input(value, { required: true });
}

function oneRule(rules, change, chosen) {
  const [place, about] = [h("div"), h("p.dim.small.wide")];
  let control;
  const show = () =>
    attempt(async () => {
      const asked = key.value;
      // Until the answer comes, the last rule's value must not be sent for this one.
      control = null;
      fill(place);
      const { now, choices } = await ask("rules/meaning", { query: { key: asked } });
      if (asked !== key.value) return;
      control = valueControl(valueOf(rules, asked), Object.keys(choices));
      const explain = () => fill(about, (choices[control.value] ?? now) || "Under these rules, that has no effect.");
      control.addEventListener("change", explain);
      fill(place, field("Its value", control));
      explain();
    });
  const options = (group) => Object.keys(rules[group]).sort().map((name) => h("option", { value: name, selected: name === chosen }, keyName(name)));
  const groups = Object.entries(GROUPS).map(([group, label]) => h("optgroup", { label }, options(group)));
  const key = h("select", { onchange: show }, groups);
  const submit = () => control && change(setting(key.value, control.value), { key: key.value });
  show();
  return part("One house rule", form([field("Rule", key), place, about], "Change this rule", submit, ".primary"));
}

function outcome(next, accept, cancel) {
  if (next.same) return h("p.dim", "Those rules are in force already.");
  const moving = next.edition !== next.from;
  return h(
    "div.reading",
    h("h4", summary(next)),
    moving && h("p", `The edition changes from ${editionName(next.from)} to ${editionName(next.edition)}.`),
    next.lost.length ? h("p.wound", "These house rules will be lost:") : h("p", "No house rule will be lost."),
    listing(next.lost, next.from),
    next.differences.length > 0 && [h("p", "These will be in force:"), listing(next.differences, next.edition)],
    next.fighters.map((line) => h("p", line)),
    h("div.row", button("Use these rules", accept, ".primary"), button("Keep the present rules", cancel)),
  );
}

function allRules(rules, change) {
  const result = h("div.stack", { role: "status" });
  const clear = () => fill(result);
  const preview = (line, { edition, chosen }) =>
    attempt(async () => {
      fill(result, h("p.dim", "Comparing…"));
      const file = chosen && (await contentOf(chosen));
      const next = await ask("upload/rules", { body: file ?? new Blob(), query: edition && { edition } }).finally(clear);
      const accept = async () => {
        // Someone else may have changed the rules since they were compared.
        const now = await attempt(() => ask("rules"));
        if (!now) return;
        if (now.moved === next.moved) return change(line, { file, expect: next.moved });
        await preview(line, { edition, chosen: file });
        trouble("The table has changed since that comparison. Look it over again.");
      };
      fill(result, outcome(next, accept, clear));
      result.scrollIntoView({ block: "nearest" });
    });
  const edition = select(rules.editions.map((name) => [name, editionName(name)]), rules.edition, { onchange: clear });
  return part(
    "Another edition, or a file",
    form([field("Edition", edition)], "See what would change", () => preview(`rules ${edition.value}`, { edition: edition.value })),
    fileField("Or upload house rules", (chosen) => preview("rules upload", { chosen }), { accept: ".toml" }),
    result,
  );
}

export function rulesTab(first) {
  const place = h("div.pane");
  const change = async (line, { key, ...options } = {}) => {
    const rules = (await say(line, options)) && (await attempt(() => ask("rules")));
    if (rules) draw(rules, key);
  };
  function draw(rules, key) {
    const editors = () => [oneRule(rules, change, key), allRules(rules, change)];
    fill(place, inForce(rules, change), rules.fighting ? h("p.dim", "Rules change only between fights.") : editors());
  }
  draw(first);
  return ["Rules", place];
}
