// The form that shares one action among several.

import { button, field, form, h, number, select } from "./dom.js";

const dice = (pool) => (pool === null ? "" : ` (${pool} ${pool === 1 ? "die" : "dice"})`);

export function splitForm({ shares, numbered }, send) {
  const choices = shares.map(({ words, pool }) => [words, words + dice(pool)]);
  const list = h("div.shares");
  const rows = [];
  const add = (words, count) => {
    const row = { action: select(choices, words), count: number(count, { min: 1, required: true }) };
    rows.push(row);
    const action = field(`Action ${rows.length}`, row.action);
    list.append(h("div.row", action, numbered && field("Dice", row.count)));
  };
  const pair = [shares[0], shares.find(({ words }) => words === "dodge") ?? shares[0]];
  const smallest = Math.min(...pair.map(({ pool }) => pool));
  add(pair[0].words, Math.max(Math.ceil(smallest / 2), 1));
  add(pair[1].words, Math.max(Math.floor(smallest / 2), 1));
  const submit = () => {
    const said = rows.map(({ action, count }) => action.value + (numbered ? ` ${count.value}` : ""));
    send(`split ${said.join(", ")}`);
  };
  const fewer = () => rows.length > 2 && rows.pop() && list.lastChild.remove();
  const more = [button("One more", () => add(pair[0].words, 1)), button("One fewer", fewer)];
  return form([list, more], "Split", submit, ".primary");
}
