// One fighter: the sheet, and what its owner or the Storyteller can do to it.

import { KINDS, sideField, weaponChoice } from "./adding.js";
import { finish, lineButton, openDialog, part } from "./dialog.js";
import { capital, field, form, h, input, number, select } from "./dom.js";
import { ask } from "./net.js";
import { attempt, quoted, trouble } from "./say.js";

const WOUNDS = ["bashing", "lethal", "aggravated"];
const PURPOSES = ["attack", "dodge", "damage", "soak", "initiative", "location", "free"];
const DEFENCES = [
  ["ask", "Ask me"],
  ["always", "Always dodge"],
  ["never", "Never dodge"],
];

function figures(fighter, lists) {
  const all = Object.fromEntries(lists.traits.map((trait) => [trait, 0]));
  Object.assign(all, fighter.traits, { "willpower left": fighter.willpower, blood: fighter.blood });
  if (fighter.kind === "kindred") all.generation = fighter.generation;
  for (const type of WOUNDS) all[type] = fighter[type];
  return Object.entries(all);
}

function reading(fighter, lists) {
  const rated = figures(fighter, lists).filter(([, value]) => value);
  return h("dl.dots", rated.map(([name, value]) => h("div", h("dt", capital(name)), h("dd", value))));
}

function editing(board, fighter, lists) {
  const numbers = figures(fighter, lists).map(([name, was]) => [name, was, number(was)]);
  const [kind, weapon] = [select(KINDS, fighter.kind), weaponChoice(lists, "none")];
  const armor = select(["none", ...lists.armor], fighter.armor || "none");
  const [side, sideControls] = sideField(board, fighter.side ?? "");
  const name = input(fighter.name, { required: true });
  const submit = () => {
    const changed = numbers.filter(([, was, { value }]) => value && Number(value) !== was);
    const items = [
      kind.value !== fighter.kind && kind.value,
      ...changed.map(([trait, , { value }]) => `${trait} ${value}`),
      weapon.value && `weapon ${weapon.value}`,
      armor.value !== (fighter.armor || "none") && `armor ${armor.value}`,
      side.value !== (fighter.side ?? "") && `side ${side.value ? quoted(side.value) : "none"}`,
    ].filter(Boolean);
    const commands = [
      items.length && `set ${fighter.spelt} ${items.join(", ")}`,
      name.value !== fighter.name && `rename ${fighter.spelt} ${quoted(name.value)}`,
    ].filter(Boolean);
    if (commands.length) finish(commands.join("; "));
    else trouble("Nothing has been changed.");
  };
  const fields = [
    field("Name", name),
    field("Nature", kind),
    sideControls,
    field("Add a weapon", weapon),
    field("Armor", armor),
    h("div.dots", numbers.map(([trait, , control]) => field(capital(trait), control))),
  ];
  return form(fields, "Save the sheet", submit, ".primary");
}

function habits({ spelt, marks, plans, weapons, traits }, offer) {
  const [away, always] = [marks.includes("away"), plans.includes("celerity always")];
  const standing = plans.find((plan) => plan.startsWith("defend "))?.split(" ")[1];
  const defence = select(DEFENCES, standing);
  const defend = () => finish(`${spelt}: defend ${defence.value}`);
  const free = offer.targets.length ? [] : offer.buttons.filter(({ group }) => group !== "answer");
  return [
    form([field("When attacked", defence)], "Set", defend),
    h(
      "div.row",
      free.map(({ label, line }) => lineButton(label, line)),
      lineButton(away ? "Back at the table" : "Away from the table", `${spelt}: ${away ? "back" : "away"}`),
      traits.celerity > 0 &&
        lineButton(`Celerity ${always ? "on request" : "every turn"}`, `${spelt}: celerity ${always ? "off" : "always"}`),
      weapons.map((weapon) => lineButton(`Drop ${weapon}`, `${spelt}: drop ${weapon}`)),
    ),
  ];
}

/** A form whose line is made from the values of its controls, which are given by label. */
function ruling(label, controls, line) {
  const fields = Object.entries(controls).map(([name, control]) => field(name, control));
  return form(fields, label, () => finish(line(...Object.values(controls).map((c) => c.value))));
}

function rulings(board, fighter, lists) {
  const { spelt, hidden } = fighter;
  const players = [["st", "the Storyteller"], ...lists.players.map((name) => [quoted(name), name])];
  const others = board.fighters.filter((other) => other !== fighter);
  const orders = [["none", "none"], ...others.map((f) => [`attack ${f.spelt}`, `attack ${f.name}`])];
  const harm = { Levels: number(1, { min: 1 }), Of: select(WOUNDS), Soak: select([["", "rolled"], ["unsoaked", "none"]]) };
  const faces = input("", { placeholder: "8 3 1 10", size: 10, pattern: "[0-9 ]+", required: true });
  return [
    h(
      "div.row",
      lineButton(hidden ? "Reveal the sheet" : "Hide the sheet", `${hidden ? "reveal" : "hide"} ${spelt}`),
      lineButton("Knock down", `knockdown ${spelt}`),
      lineButton("Immobilize", `immobilize ${spelt}`),
      lineButton("Free", `free ${spelt}`),
      board.phase !== "peace" && lineButton("Skip a turn", `skip ${spelt}`),
      lineButton("Take out of the fight", `out ${spelt}`),
      lineButton("Remove", `remove ${spelt}`),
    ),
    h(
      "div.rulings",
      ruling("Assign", { "Played by": select(players, fighter.player && quoted(fighter.player)) }, (who) => `assign ${spelt} ${who}`),
      ruling("Override", { "Next difficulty": number(6, { min: 2 }) }, (n) => `diff ${spelt} ${n}`),
      ruling("Take cover", { Cover: select(["none", ...lists.cover]) }, (how) => `${spelt}: cover ${how}`),
      ruling("Order", { "Standing order": select(orders) }, (what) => `order ${spelt} ${what}`),
    ),
    ruling("Hurt", harm, (...words) => `hurt ${spelt} ${words.join(" ")}`),
    ruling("Enter", { "Real dice": faces, For: select(PURPOSES) }, (dice, why) => `dice ${spelt} ${why} ${dice}`),
  ];
}

export async function openSheet(board, id) {
  const fighter = board.fighters.find((each) => each.id === id);
  const storyteller = board.role === "storyteller";
  const controls = storyteller || fighter.mine;
  const asked = () => Promise.all([ask("lists"), controls && ask("moves", { body: { fighter: id } })]);
  const [lists, offer] = (await attempt(asked)) ?? [];
  if (!lists) return;
  const editable = storyteller || (fighter.mine && board.phase === "peace");
  openDialog(
    fighter.name,
    part("Sheet", editable ? editing(board, fighter, lists) : reading(fighter, lists)),
    storyteller && part("Rulings", rulings(board, fighter, lists)),
    controls && part("At any time", habits(fighter, offer)),
  );
}
