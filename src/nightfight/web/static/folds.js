// The forms that fold out under a fighter's moves.

import { inDice } from "./dice.js";
import { button, field, form, h, input, number, select } from "./dom.js";

// By title. A fold stays open while the same fighter's panel is drawn again.
const unfolded = new Set();

export const foldAll = () => unfolded.clear();

export function fold([title, ...more], ...content) {
  const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](title);
  const summary = h("summary", { "data-key": title }, title, more);
  return h("details", { open: unfolded.has(title), ontoggle }, summary, content);
}

function share({ words, pool, note }) {
  const about = [pool !== null && inDice(pool), note].filter(Boolean).join(", ");
  return [words, about ? `${words} (${about})` : words];
}

export function splitFold({ shares, numbered }, send) {
  if (!shares.length) return null;
  const choices = shares.map(share);
  const list = h("div.shares");
  const rows = [];
  const add = (words, count) => {
    const row = { action: select(choices, words), count: number(count, { min: 1, required: true }) };
    rows.push(row);
    const action = field(`Action ${rows.length}`, row.action);
    list.append(h("div.row", action, numbered && field("Dice", row.count)));
  };
  const pair = [shares[0], shares.find(({ words }) => words === "dodge") ?? shares[0]];
  const smallest = Math.min(...pair.map(({ pool }) => pool ?? 2));
  add(pair[0].words, Math.max(Math.ceil(smallest / 2), 1));
  add(pair[1].words, Math.max(Math.floor(smallest / 2), 1));
  const submit = () => {
    const said = rows.map(({ action, count }) => action.value + (numbered ? ` ${count.value}` : ""));
    send(`split ${said.join(", ")}`);
  };
  const fewer = () => rows.length > 2 && rows.pop() && list.lastChild.remove();
  const more = [button("One more", () => add(pair[0].words, 1)), button("One fewer", fewer)];
  return fold(
    ["Split the action"],
    numbered && h("p.dim.small", "The dice together can be no more than the smallest pool."),
    form([list, more], "Split", submit, ".primary"),
  );
}

/** `send` is given the words of the roll, and the description. */
export function stuntFold(fighter, send) {
  const traits = [["", "none"], ...Object.keys(fighter.traits).sort()];
  const [first, second, difficulty] = [select(traits), select(traits), number("", { min: 2 })];
  const [blood, what] = [number(""), input("", { placeholder: "vaults the bar" })];
  const submit = () => {
    const roll = [
      [first.value, second.value].filter(Boolean).join(" + "),
      difficulty.value && `vs ${difficulty.value}`,
      Number(blood.value) > 0 && `blood ${blood.value}`,
    ];
    send(roll.filter(Boolean).join(" "), what.value.trim());
  };
  const fields = [
    field("A stunt, a Discipline, a door…", what, ".wide"),
    field("Roll", first),
    field("Plus", second),
    field("Difficulty", difficulty),
    field("Blood", blood),
  ];
  return fold(["Do something else"], form(fields, "Do it", submit, ".primary"));
}
