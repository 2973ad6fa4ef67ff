// Adding fighters: from stock, from a sheet, or by hand.

import { finish, lineButton, openDialog, part } from "./dialog.js";
import { button, capital, field, fill, form, h, input, number, select } from "./dom.js";
import { ask } from "./net.js";
import { attempt, quoted } from "./say.js";

export const KINDS = ["kindred", "ghoul", "mortal"];

export const weaponChoice = (lists, none) => select([["", none], ...lists.weapons]);

export function sideField(board, side = "") {
  const sides = new Set(board.fighters.map((fighter) => fighter.side).filter(Boolean));
  const id = `sides-${Math.random()}`;
  const control = input(side, { list: id, size: 10 });
  const known = h("datalist", { id }, [...sides].map((value) => h("option", { value })));
  return [control, [field("Side", control), known]];
}

const items = (...all) => all.filter(Boolean).join(", ");
const item = (word, { value }) => value.trim() && `${word} ${value}`;
const sideItem = ({ value }) => value.trim() && `side ${quoted(value)}`;

function stock(board, lists) {
  const summary = h("p.dim.small");
  const describe = () => fill(summary, capital(lists.stock[kind.value]));
  const kind = select(Object.keys(lists.stock), "thug", { onchange: describe });
  const [count, weapon] = [number(1, { min: 1, required: true }), weaponChoice(lists, "none")];
  const [side, sideControls] = sideField(board, "foes");
  const hidden = h("input", { type: "checkbox" });
  describe();
  const fields = [
    field("Kind", kind),
    field("How many", count),
    field("Extra weapon", weapon),
    sideControls,
    h("label.check", hidden, "Hide their sheets"),
  ];
  const submit = () => {
    const more = [item("weapon", weapon), sideItem(side), hidden.checked && "hidden"];
    finish(items(`npc ${kind.value} ${count.value}`, ...more));
  };
  return part("Stock fighters", form(fields, "Add stock", submit, ".primary"), summary);
}

function reading(found) {
  const notes = ["read", "assumed", "ignored"].filter((kind) => found[kind].length);
  return h(
    "div.reading",
    h("h4", found.name),
    notes.map((kind) => h("p", h("b", `${capital(kind)}: `), found[kind].join("; "))),
  );
}

function fromSheet() {
  const result = h("div.stack", { role: "status" });
  const check = (file) =>
    attempt(async () => {
      fill(result, h("p.dim", "Reading…"));
      const readings = await ask("upload/check", { body: file }).finally(() => fill(result));
      const label = `Add ${readings.length > 1 ? `all ${readings.length}` : readings[0].name}`;
      const add = button(label, () => finish("import", { file }), ".primary");
      fill(result, readings.map(reading), h("div.row", add));
      add.scrollIntoView({ block: "nearest" });
    });
  const placeholder = "Name: Ines\nGeneration: 10\nStrength 3, Dexterity 4, Brawl 2";
  const text = h("textarea", { rows: 4, placeholder, oninput: () => fill(result) });
  const onchange = ({ target }) => target.files[0] && check(target.files[0]);
  return part(
    "From a character sheet",
    field("Paste a sheet", text),
    h(
      "div.row",
      button("Check the sheet", () => check(new Blob([text.value]))),
      field("Or upload one", h("input", { type: "file", onchange })),
    ),
    result,
  );
}

function byHand(board, lists) {
  const [name, kind] = [input("", { required: true }), select(KINDS)];
  const [weapon, [side, sideControls]] = [weaponChoice(lists, "none"), sideField(board)];
  const dots = ["generation", ...lists.traits].map((trait) => [trait, number("")]);
  const fields = [
    field("Name", name),
    field("Nature", kind),
    field("Weapon", weapon),
    sideControls,
    h("div.dots", dots.map(([trait, control]) => field(capital(trait), control))),
  ];
  const submit = () => {
    const traits = dots.map(([trait, control]) => item(trait, control));
    const start = `add ${quoted(name.value)} ${kind.value}`;
    finish(items(start, ...traits, item("weapon", weapon), sideItem(side)));
  };
  const note = h("p.dim.small", "A box left empty gets an ordinary value.");
  return part("By hand", note, form(fields, "Add fighter", submit, ".primary"));
}

export async function openAdding(board) {
  const lists = await attempt(() => ask("lists"));
  if (!lists) return;
  const storyteller = board.role === "storyteller";
  openDialog(
    "Add fighters",
    storyteller && stock(board, lists),
    fromSheet(),
    byHand(board, lists),
    storyteller && part("To try things out", h("div.row", lineButton("Add the sample cast", lists.cast))),
  );
}
