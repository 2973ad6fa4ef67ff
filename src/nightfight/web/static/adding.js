// Adding fighters: from stock, from a sheet, or by hand.

import { finish, openDialog, part, tabs } from "./dialog.js";
import { button, capital, field, fill, form, h, input, number, select } from "./dom.js";
import { DEFENCES, LIMITS, anotherTrait, arrival, contentOf, fileField, foesSide, items, lineage } from "./fields.js";
import { secrecy, sideField, sideItem, traitItem, weaponChoice, weaponItem } from "./fields.js";
import { libraryTab } from "./library.js";
import { ask } from "./net.js";
import { attempt, quoted } from "./say.js";
import { guardEdits } from "./unsaved.js";

function stock(board, lists) {
  const summary = h("p.dim.small.wide");
  const describe = () => fill(summary, capital(lists.stock[kind.value] ?? "These rules have no stock fighters."));
  const kind = select(Object.keys(lists.stock), "thug", { onchange: describe });
  const [count, weapon, defence] = [number(1, { min: 1, required: true }), weaponChoice(lists), select(DEFENCES)];
  const [side, sideControls] = sideField(board, foesSide(board, lists));
  const [secret, secretItems] = secrecy(board);
  describe();
  const fields = [
    field("Kind", kind),
    field("How many", count),
    field("Extra weapon", weapon),
    sideControls,
    field("When attacked", defence),
    summary,
    secret,
  ];
  const submit = () => {
    const habit = defence.value !== "ask" && `defend ${defence.value}`;
    return finish(items(`npc ${kind.value} ${count.value}`, weaponItem(weapon), sideItem(side), habit, secretItems()));
  };
  const addCast = () => finish(lists.cast.split(";").map((adding) => items(adding, secretItems())).join(";"));
  const sample = h("div.row", button("Add the sample cast instead", addCast, ".quiet.flush"));
  return ["Stock", form(fields, "Add them", submit, ".primary"), sample];
}

function reading(found, side) {
  const notes = ["read", "assumed", "ignored"].filter((kind) => found[kind].length);
  return h(
    "div.reading",
    h("h3", found.name),
    h("p", h("b", "Side: "), side || found.side || "none"),
    notes.map((kind) => h("p", h("b", `${capital(kind)}: `), found[kind].join("; "))),
  );
}

/** A choice for each piece of gear, and the items that say which of them were changed. */
function gearChoices(readings, lists) {
  const pieces = [...new Map(readings.flatMap(({ gear }) => gear))];
  const choices = pieces.map(([text, found]) => {
    const known = new Set([...lists.weapons, ...lists.armor, found].filter(Boolean));
    return { text, found: found ?? "none", control: select([["none", "leave it out"], ...known], found ?? "none") };
  });
  const changed = () =>
    choices
      .filter(({ found, control }) => control.value !== found)
      .map(({ text, control }) => `gear ${quoted(text)} as ${quoted(control.value)}`);
  const fields = choices.map(({ text, control }) => field(capital(text), control));
  return [fields.length > 0 && part("Gear counts as", h("div.row", fields)), changed];
}

/** What the Side starts as if the sheets name any. Where they differ, it is blank, and each keeps its own. */
function sideOnSheets(readings) {
  const sides = new Set(readings.map(({ side }) => side ?? ""));
  return sides.size > 1 ? "" : (readings[0].side ?? undefined);
}

function preview(board, lists, readings, add) {
  const shown = h("div.stack");
  const arriving = arrival(board, lists, sideOnSheets(readings));
  const show = () => fill(shown, readings.map((found) => reading(found, arriving.side.value.trim())));
  const [gear, changed] = gearChoices(readings, lists);
  const label = `Add ${readings.length > 1 ? `all ${readings.length}` : readings[0].name}`;
  const submit = () => add(items("import", changed(), arriving.items()));
  const choices = form([arriving.sideControls, arriving.secret], label, submit, ".primary");
  for (const change of ["input", "change"]) choices.addEventListener(change, show);
  show();
  return [shown, gear, choices];
}

function fromSheet(board, lists) {
  const result = h("div.stack", { role: "status" });
  const placeholder = "Name: Ines\nGeneration: 10\nStrength 3, Dexterity 4, Stamina 2\nBrawl 2, Potence 1";
  const text = h("textarea", { rows: 6, placeholder, oninput: () => fill(result) });
  const { notice, save } = guardEdits("From a sheet", () => text.value.trim());
  const read = (chosen) =>
    attempt(async () => {
      fill(result, h("p.dim", "Reading…"));
      const file = await contentOf(chosen);
      const readings = await ask("upload/check", { body: file }).finally(() => fill(result));
      fill(result, preview(board, lists, readings, (line) => save(line, { file })));
      result.lastChild.scrollIntoView({ block: "nearest" });
    });
  return [
    "From a sheet",
    notice,
    field("Paste a sheet", text),
    h("div.row", button("Check the sheet", () => read(new Blob([text.value]))), fileField("Or upload one", read)),
    result,
  ];
}

function byHand(board, lists) {
  const [name, kind] = [input("", { required: true, size: 14 }), select(lists.kinds)];
  const [weapon, arriving] = [weaponChoice(lists), arrival(board, lists)];
  const boxes = new Map(["generation", ...lists.traits].map((trait) => [trait, number("")]));
  const grid = h("div.dots", [...boxes].map(([trait, control]) => field(capital(trait), control)));
  const limits = LIMITS.map((limit) => [limit, number("")]);
  for (const [limit, control] of limits) boxes.set(limit, control);
  const [clan, merits, lineageItems] = lineage(lists);
  const fields = [
    field("Name", name),
    field("Nature", kind),
    clan,
    field("Weapon", weapon),
    arriving.sideControls,
    grid,
    anotherTrait(lists, boxes, grid),
    h("div.dots", limits.map(([limit, control]) => field(capital(limit), control))),
    merits,
    arriving.secret,
  ];
  const traits = () => [...boxes].filter(([, { value }]) => value).map(([trait, { value }]) => traitItem(lists, trait, value));
  const { notice, save } = guardEdits("By hand", () => name.value.trim() || traits().length > 0);
  const submit = () =>
    save(items(`add ${quoted(name.value)}`, kind.value, lineageItems(), traits(), weaponItem(weapon), arriving.items()));
  const note = h("p.dim.small", "A box left empty gets an ordinary value.");
  return ["By hand", notice, note, form(fields, "Add fighter", submit, ".primary")];
}

export async function openAdding(board) {
  const lists = await attempt(() => ask("lists"));
  if (!lists) return;
  const storyteller = board.role === "storyteller";
  const ways = [storyteller && stock(board, lists), fromSheet(board, lists), byHand(board, lists), libraryTab(board, lists)];
  openDialog("Add fighters", tabs(...ways));
}
