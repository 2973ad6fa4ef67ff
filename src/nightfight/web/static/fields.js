// The fields that several of a fighter's forms share, and the items of a line that they make.

import { button, capital, check, field, h, input, number, select } from "./dom.js";
import { quoted } from "./say.js";

export const DEFENCES = [
  ["ask", "ask"],
  ["always", "always dodge"],
  ["never", "never dodge"],
];

export const LIMITS = ["max trait", "max blood", "blood per turn"];

export const items = (...all) => all.flat().filter(Boolean).join(", ");

/** A name, in quotes unless it is one plain word. */
export const word = (name) => (/^[a-z]+$/.test(name) && name !== "none" ? name : quoted(name));

export const weaponChoice = (lists) => select([["", "none"], ...lists.weapons]);

export const weaponItem = ({ value }) => value && `weapon ${word(value)}`;

/** The choices that the rules offer, and those that a fighter has from other rules. */
export function withOwn(offered, own, label = capital) {
  const foreign = own.filter((name) => name && !offered.includes(name));
  return [...offered.map((name) => [name, label(name)]), ...foreign.map((name) => [name, `${label(name)} (not in these rules)`])];
}

/** The fields for a clan and merits, and the items that say what was changed in them. */
export function lineage(lists, { clan: was, merits: had = [] } = {}) {
  const clan = select([["none", "none"], ...withOwn(lists.clans, [was])], was || "none");
  const boxes = withOwn(lists.merits, had).map(([name, label]) => [name, check(label, { checked: had.includes(name) })]);
  const changed = () => {
    const merits = boxes.filter(([, box]) => box.control.checked).map(([name]) => name);
    const dropped = had.some((name) => !merits.includes(name));
    const added = dropped ? ["none", ...merits] : merits.filter((name) => !had.includes(name));
    return [clan.value !== (was || "none") && `clan ${clan.value}`, ...added.map((name) => `merit ${name}`)];
  };
  const merits = h("fieldset.checks.wide", h("legend", "Merits and flaws"), boxes.map(([, box]) => box));
  return [field("Clan", clan), merits, changed];
}

/** A trait that a user has named is quoted, so that it cannot be read as other items. */
export function traitItem(lists, trait, dots) {
  const known = lists.more_traits.includes(trait) || lists.figures.includes(trait);
  return `${known ? trait : quoted(trait)} ${dots}`;
}

/** Adds a box for any trait to a `grid`, and to `boxes`, which has each trait's control. */
export function anotherTrait(lists, boxes, grid) {
  const add = (trait) => {
    if (!boxes.has(trait)) {
      boxes.set(trait, number(1, { required: true }));
      grid.append(field(capital(trait), boxes.get(trait)));
    }
    boxes.get(trait).focus();
  };
  const addKnown = ({ target }) => {
    add(target.value);
    target.selectedOptions[0].remove();
  };
  const addOwn = () => {
    if (own.value.trim()) add(own.value.trim().toLowerCase());
    own.value = "";
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addOwn();
  };
  const own = input("", { size: 12, placeholder: "lore", onkeydown });
  const others = lists.more_traits.filter((name) => !boxes.has(name)).map((name) => [name, capital(name)]);
  // A name that was typed and not yet added must not be dropped.
  const requireAdded = () => own.setCustomValidity(own.value.trim() && "Choose “Add the trait”, or clear this.");
  return h(
    "div.row.wide",
    { oninput: requireAdded, onclick: requireAdded, onkeyup: requireAdded },
    field("Another trait or Discipline", select([["", "choose…"], ...others], "", { onchange: addKnown })),
    field("Or one of your own", own),
    button("Add the trait", addOwn),
  );
}

const latestSide = (fighters) => fighters.filter(({ side }) => side).toSorted((a, b) => b.arrival - a.arrival)[0]?.side;

export const playersSide = ({ fighters }) => latestSide(fighters.filter(({ player }) => player)) ?? "players";

/** The side of the last fighters who were surely foes: hidden or from stock, and no player's allies. */
export function foesSide(board, lists) {
  const { fighters } = board;
  const friendly = [playersSide(board), ...fighters.filter(({ player }) => player).map(({ side }) => side)];
  const isStock = (name) => Object.hasOwn(lists.stock, name.toLowerCase().replace(/ \d+$/, ""));
  const isFoe = ({ name, side, hidden, summoned }) => (hidden || isStock(name)) && !summoned && !friendly.includes(side);
  return latestSide(fighters.filter(isFoe)) ?? "foes";
}

export function sideField(board, side, more = {}) {
  const sides = new Set(board.fighters.map((fighter) => fighter.side).filter(Boolean));
  const id = `sides-${Math.random()}`;
  const control = input(side, { list: id, size: 10, ...more });
  const known = h("datalist", { id }, [...sides].map((value) => h("option", { value })));
  return [control, [field("Side", control), known]];
}

export const sideItem = ({ value }) => value.trim() && `side ${word(value.trim())}`;

/** The Storyteller's boxes for keeping new fighters secret, and the items that they make. */
export function secrecy(board, { hidden: wasHidden = false, unseen: wasUnseen = false, onchange = () => {} } = {}) {
  if (board.role !== "storyteller") return [null, () => []];
  const hidden = check("Hide their sheets from the players", { checked: wasHidden });
  const unseen = check("Unseen too: the players do not know that they are there", { checked: wasUnseen });
  const keepInStep = ({ target }) => {
    if (target === unseen.control && target.checked) hidden.control.checked = true;
    if (!hidden.control.checked) unseen.control.checked = false;
    onchange(hidden.control.checked);
  };
  const item = (name, { control }, was) => (control.checked ? name : was && `not ${name}`);
  const chosen = () => [item("hidden", hidden, wasHidden), item("unseen", unseen, wasUnseen)];
  return [h("div.wide", { onchange: keepInStep }, hidden, unseen), chosen];
}

/**
 * The side and the secrecy of a new character. Until a side is typed, or unless one is `given`,
 * they join the players or, if hidden, the foes.
 */
export function arrival(board, lists, given) {
  let typed = given !== undefined;
  const [side, sideControls] = sideField(board, given ?? playersSide(board), { oninput: () => (typed = true) });
  const onchange = (hidden) => {
    if (!typed) side.value = hidden ? foesSide(board, lists) : playersSide(board);
  };
  const [secret, secretItems] = secrecy(board, { onchange });
  return { side, sideControls, secret, items: () => [sideItem(side), ...secretItems()] };
}

/** A field that hands over each file that is chosen, even the same one again. */
export function fileField(label, use, more = {}) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    // A browser reports no change while the same file stays chosen.
    target.value = "";
    if (file) use(file);
  };
  return field(label, h("input", { type: "file", onchange, ...more }));
}

/** A file as it is now, so that what was previewed is what is used, whatever happens on disk. */
export const contentOf = async (file) => new Blob([await file.arrayBuffer()]);
