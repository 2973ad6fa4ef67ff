// The Storyteller's editor for the rules: what is in force, one house rule, and a change of them all.

import { part } from "./dialog.js";
import { button, capital, field, fill, form, h, input, number, select } from "./dom.js";
import { contentOf, fileField } from "./fields.js";
import { ask } from "./net.js";
import { attempt, quoted, say, trouble } from "./say.js";

const EDITIONS = { channel: "Channel (second edition)", revised: "Revised", v20: "V20" };

const editionName = (edition) => EDITIONS[edition] ?? edition;
const keyName = (key) => capital(key.replaceAll("-", " ").replaceAll(".", " › "));
const spelt = (text) => (/^[\w-]+$/.test(text) ? text : quoted(text));
const setting = (key, value) => `rules set ${spelt(key)} ${spelt(value)}`;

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
  const takeBack = ({ key, was, settable }) => {
    if (rules.fighting || !settable) return null;
    const control = button("Take back", () => change(setting(key, was)));
    control.setAttribute("aria-label", `Take back ${keyName(key)}`);
    return control;
  };
  return part("In force", h("p.strong", { role: "status" }, summary(rules)), listing(rules.differences, rules.edition, takeBack));
}

/** The fields for a setting or a number, and the `line` that they make. */
async function settingFields(rules, key) {
  const { now, choices } = await ask("rules/meaning", { query: { key } });
  const value = rules.settings[key] ?? rules.numbers[key];
  const free = /^-?\d+$/.test(value) ? number(value, { min: null, required: true }) : input(value, { required: true });
  const control = Object.keys(choices).length ? select(Object.keys(choices), value) : free;
  const about = h("p.dim.small.wide");
  const explain = () => fill(about, (choices[control.value] ?? now) || "Under these rules, that has no effect.");
  control.addEventListener("change", explain);
  explain();
  return { fields: [field("Its value", control), about], line: () => setting(key, control.value) };
}

/** The same for one cell of a chart. `chosen` has the row and the column, and is kept up to date. */
async function cellFields(chart, chosen) {
  const { rows, choices } = await ask("rules/chart", { query: { name: chart } });
  const place = h("div");
  let control;
  const show = () => {
    Object.assign(chosen, { row: row.value, column: column.value });
    const [value, words] = [rows[row.value][column.value], choices[column.value]];
    control = words.length ? select([...new Set([...words, value])], value) : input(value, { required: true, size: 14 });
    fill(place, field("Its value", control));
  };
  const row = select(Object.keys(rows), chosen.row, { onchange: show });
  const columns = Object.keys(rows[row.value]).map((name) => [name, keyName(name)]);
  const column = select(columns, chosen.column, { onchange: show });
  show();
  const line = () => setting(`${chart}.${row.value}.${column.value}`, control.value);
  return { fields: [field("Row", row), field("Column", column), place], line };
}

function oneRule(rules, change, chosen) {
  const place = h("div.contents");
  let shown;
  const show = () =>
    attempt(async () => {
      const asked = (chosen.key = key.value);
      // Until the answer comes, the last rule's value must not be sent for this one.
      shown = null;
      fill(place);
      const next = await (rules.charts.includes(asked) ? cellFields(asked, chosen) : settingFields(rules, asked));
      if (asked !== key.value) return;
      shown = next;
      fill(place, next.fields);
    });
  const groups = { Settings: Object.keys(rules.settings), Numbers: Object.keys(rules.numbers), Charts: rules.charts };
  const option = (name) => h("option", { value: name, selected: name === chosen.key }, keyName(name));
  const grouped = Object.entries(groups).map(([label, names]) => h("optgroup", { label }, names.toSorted().map(option)));
  const key = h("select", { onchange: show }, grouped);
  show();
  return part("One house rule", form([field("Rule", key), place], "Change this rule", () => shown && change(shown.line()), ".primary"));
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
  const chosen = {};
  const change = async (line, options) => {
    const rules = (await say(line, options)) && (await attempt(() => ask("rules")));
    if (rules) draw(rules);
  };
  function draw(rules) {
    const editors = () => [oneRule(rules, change, chosen), allRules(rules, change)];
    fill(place, inForce(rules, change), rules.fighting ? h("p.dim", "Rules change only between fights.") : editors());
  }
  draw(first);
  return ["Rules", place];
}
