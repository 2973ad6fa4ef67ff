// The Storyteller's form for dice that were thrown at a real table.

import { finish, lineButton } from "./dialog.js";
import { field, fill, form, h, input, select } from "./dom.js";
import { ask } from "./net.js";
import { attempt } from "./say.js";

const NAMES = { dodge: "dodge, block or parry", break: "break free", free: "a power, a stunt or a test" };

export const inDice = (count) => `${count} ${count === 1 ? "die" : "dice"}`;

export const facesField = (more) => input("", { size: 16, pattern: "[0-9 ]+", required: true, ...more });

function needs(rolls) {
  const known = Object.entries(rolls);
  if (!known.length) return "How many dice it takes is not known yet. If these do not fit, you will be told how many.";
  if (known.length === 1) return `As things stand it takes ${inDice(known[0][1])}.`;
  return `As things stand it takes these dice: ${known.map((each) => each.join(" ")).join(", ")}.`;
}

function drawn({ spelt }, { purposes, entered }) {
  const [faces, needed] = [facesField({ placeholder: "8 3 1 10" }), h("p.dim.small.needed", { "aria-live": "polite" })];
  const show = () => fill(needed, needs(purposes[purpose.value]));
  const purpose = select(Object.keys(purposes).map((each) => [each, NAMES[each] ?? each]), "attack", { onchange: show });
  show();
  const waiting = entered.map(([why, thrown]) => `${thrown.join(" ")} for ${NAMES[why] ?? why}`).join("; ");
  const enter = () => finish(`dice ${spelt} ${purpose.value} ${faces.value}`);
  return [
    form([field("For", purpose), field("Real dice", faces)], "Enter", enter),
    needed,
    waiting && h("div.row", h("p.small.wide", `Waiting: ${waiting}.`), lineButton("Clear the dice", `dice clear ${spelt}`)),
  ];
}

/** The form appears once the server has said what the fighter's rolls take. */
export function realDice(fighter) {
  const place = h("div.stack");
  attempt(async () => fill(place, drawn(fighter, await ask("dice", { body: { fighter: fighter.name } }))));
  return place;
}
