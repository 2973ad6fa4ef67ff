// The form that edits a sheet. It sends only what was changed in it.

import { capital, check, field, form, h, input, number, select } from "./dom.js";
import { LIMITS, anotherTrait, items, lineage, sideField, sideItem, traitItem, weaponChoice, weaponItem, withOwn, word } from "./fields.js";
import { WOUNDS } from "./roster.js";
import { quoted, trouble } from "./say.js";
import { guardEdits } from "./unsaved.js";

// Setting one of these ratings fills its points, unless they are given too.
const POINTS = { willpower: "willpower left", rage: "rage left" };
const EXTRAS = { claws: "Has claws", scope: "Has a scope" };

/** The figures that change in play. */
export function presentFigures(fighter) {
  const wounds = WOUNDS.toReversed().map((type) => [type, fighter[type]]);
  return { blood: fighter.blood, "willpower left": fighter.willpower, "rage left": fighter.rage, ...Object.fromEntries(wounds) };
}

export const withUsualTraits = (lists, traits) => ({ ...Object.fromEntries(lists.traits.map((trait) => [trait, 0])), ...traits });

const isChanged = (box) => !box.disabled && box.value !== "" && box.value !== box.dataset.was;

/** The boxes of a sheet's numbers. A box's `data-was` is what the table has. */
function numbers(fighter, { traits, figures }, lists) {
  const boxes = new Map();
  const box = ([name, value]) => {
    const unset = value === null;
    boxes.set(name, number(value ?? "", { "data-was": value, required: !unset, placeholder: unset && "usual" }));
    return field(capital(name), boxes.get(name));
  };
  const grid = (values) => h("div.dots", Object.entries(values).map(box));
  const heading = (title) => h("h3.caption.wide", title);
  const now = grid(presentFigures(fighter));
  const rated = grid({ generation: figures.generation, ...withUsualTraits(lists, traits) });
  const limits = grid(Object.fromEntries(LIMITS.map((name) => [name, figures[name]])));
  const fields = [heading("Now"), now, heading("Traits"), rated, anotherTrait(lists, boxes, rated), heading("Limits"), limits];
  return { boxes, fields };
}

function numberItems(boxes, lists) {
  const values = new Map([...boxes].filter(([, box]) => isChanged(box)).map(([name, box]) => [name, box.value]));
  for (const [rating, points] of Object.entries(POINTS)) {
    const left = boxes.get(points);
    if (values.has(rating) && !values.has(points) && !left.disabled) values.set(points, Math.min(left.value, values.get(rating)));
  }
  return [...values].map(([name, value]) => traitItem(lists, name, value));
}

/** A choice of armor or ammunition, and its item if it was changed. */
function gearChoice(label, keyword, offered, had) {
  const control = select([["", "none"], ...withOwn(offered, [had], String)], had ?? "");
  const item = () => control.value !== (had ?? "") && `${keyword} ${control.value ? word(control.value) : "none"}`;
  return { shown: field(label, control), item };
}

function extra(name, had) {
  const shown = check(EXTRAS[name], { checked: had });
  return { shown, item: () => shown.control.checked !== had && (had ? `no ${name}` : name) };
}

/**
 * The form's `content`, and `follow`, which keeps its untouched boxes in step with play.
 * `leaving(send)` is told of a save, after which the fighter may have another name.
 */
export function editing(board, fighter, written, lists, leaving) {
  const { boxes, fields: numberFields } = numbers(fighter, written, lists);
  const fitToKind = () => {
    for (const [name, has] of Object.entries(lists.natures[kind.value])) {
      boxes.get(name).disabled = boxes.get(name).closest("label").hidden = !has;
    }
  };
  const name = input(fighter.name, { required: true, size: 14 });
  const [kind, weapon] = [select(lists.kinds, fighter.kind, { onchange: fitToKind }), weaponChoice(lists)];
  const [side, sideControls] = sideField(board, fighter.side ?? "");
  const [clan, merits, lineageItems] = lineage(lists, fighter);
  const gear = [
    gearChoice("Armor", "armor", lists.armor, fighter.armor),
    gearChoice("Ammunition", "ammo", lists.ammunition, written.ammunition),
    ...Object.keys(EXTRAS).map((each) => extra(each, written[each])),
  ];
  const line = () => {
    const changes = items(
      kind.value !== fighter.kind && kind.value,
      lineageItems(),
      numberItems(boxes, lists),
      weaponItem(weapon),
      gear.map(({ item }) => item()),
      side.value.trim() !== (fighter.side ?? "") && (sideItem(side) || "side none"),
    );
    const renaming = name.value.trim() !== fighter.name && `rename ${fighter.spelt} ${quoted(name.value)}`;
    return [changes && `set ${fighter.spelt} ${changes}`, renaming].filter(Boolean).join("; ");
  };
  const { notice, save } = guardEdits("Sheet", line);
  const submit = () => (line() ? leaving(() => save(line())) : trouble("Nothing has been changed."));
  const fields = [
    field("Name", name),
    field("Nature", kind),
    clan,
    sideControls,
    h("div.row.wide", field("Add a weapon", weapon), gear.map(({ shown }) => shown)),
    numberFields,
    merits,
  ];
  const follow = (latest) => {
    for (const [figure, value] of Object.entries(presentFigures(latest))) {
      const box = boxes.get(figure);
      if (box.value === box.dataset.was) box.value = value;
      box.dataset.was = value;
    }
  };
  fitToKind();
  return { content: [notice, form(fields, "Save the sheet", submit, ".primary.pinned")], follow };
}
