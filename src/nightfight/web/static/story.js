// Lines of the story as elements: a row for each roll, dice as dice, and wounds as boxes.

import { h } from "./dom.js";
import { boxes } from "./roster.js";

const DICE = { success: "success", one: "a one", dim: "failure" };
const MARKS = { "*": "aggravated", X: "lethal", "/": "bashing", ".": "clear" };

const isDie = ([text, style]) => style in DICE && /^\d+$/.test(text);
const isPlain = (span, text) => span?.[0] === text && span[1] === "plain";

function element([text, style]) {
  if (isDie([text, style])) return h(`span.die.${style}`, { title: DICE[style] }, text);
  return style === "plain" ? text : h(`${style === "name" ? "bdi" : "span"}.${style}`, text);
}

/** A line's spans, each of which is [text, style]. */
export function spans(line) {
  const drawn = [];
  for (let at = 0; at < line.length; at++) {
    if (line[at][1] === "track") {
      drawn.push(boxes([...line[at][0].slice(1, -1)].map((mark) => MARKS[mark])));
      if (isPlain(line[at + 1], ".")) at++;
    } else if (isPlain(line[at], " = ") && line[at + 1]) {
      drawn.push(" ", h("span.total", "= ", element(line[++at])));
    } else {
      drawn.push(element(line[at]));
    }
  }
  return drawn;
}

function sentences(line) {
  const found = [[]];
  line.forEach((span, at) => {
    if (isPlain(span, " ") && line[at - 1]?.[0].endsWith(".")) found.push([]);
    else found.at(-1).push(span);
  });
  return found;
}

/** A roll stands on a row of its own, with its dice kept together. */
function roll(sentence) {
  const first = sentence.findIndex(isDie);
  const dice = sentence.slice(first, isPlain(sentence.at(-1), ".") ? -1 : undefined);
  return h("span.roll", spans(sentence.slice(0, first)), h("span.dice", spans(dice)), " ");
}

/** A line without its rolls. */
export const outcome = (line) => sentences(line).map((each) => !each.some(isDie) && [spans(each), " "]);

export const paragraph = (line) =>
  h("p", sentences(line).map((each) => (each.some(isDie) ? roll(each) : [spans(each), " "])));
