// The log, with its dice.

import { $, h } from "./dom.js";
import { ask } from "./net.js";

const DICE = { success: "success", one: "a one", dim: "failure" };
const NEAR_THE_END = 80;

const undone = new Set();
let first = null;
let following = true;

function span([text, style]) {
  if (style in DICE && /^\d+$/.test(text)) {
    return h(`span.die.${style}`, { title: DICE[style] }, text);
  }
  return style === "plain" ? text : h(`span.${style}`, text);
}

export const spans = (line) => line.map(span);

const echo = (speaker, text) => h("p.echo", { title: text }, h("b", speaker), " ", text);

function entryElement({ seq, speaker, text, lines, undoes }) {
  for (const taken of undoes) {
    undone.add(taken);
    $(`#log [data-seq="${taken}"]`)?.classList.add("undone");
  }
  return h(
    undone.has(seq) ? "article.undone" : "article",
    { "data-seq": seq },
    echo(speaker, text ?? "(a secret)"),
    lines.map((line) => h("p", spans(line))),
  );
}

function keepUp() {
  if (following) $("#scroll").scrollTop = $("#scroll").scrollHeight;
}

function startsAt(seq) {
  first = seq;
  $("#earlier").hidden = seq <= 1;
}

export function addEntry(entry) {
  if (first === null) startsAt(entry.seq);
  $("#log").append(entryElement(entry));
  keepUp();
}

/** An answer that only this reader gets, such as help or odds. */
export function addAnswer(line, lines) {
  const text = lines.map((each) => [each.map(([words, style]) => h(`span.${style}`, words)), "\n"]);
  const answer = h("article.private", echo("Only you", line), h("pre", text));
  $("#log").append(answer);
  $("#scroll").scrollTop += answer.getBoundingClientRect().top - $("#scroll").getBoundingClientRect().top;
}

/** Show the next entry when it comes, even if the reader had scrolled back. */
export function returnToEnd() {
  following = true;
}

export async function showEarlier() {
  const before = first;
  const entries = await ask("log", { query: { before } });
  if (before !== first) return;
  const scroll = $("#scroll");
  const fromEnd = scroll.scrollHeight - scroll.scrollTop;
  // Latest first, so that an undo is known before the line that it took back.
  for (const entry of entries.toReversed()) $("#log").prepend(entryElement(entry));
  startsAt(entries[0].seq);
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
}

$("#scroll").addEventListener("scroll", ({ target }) => {
  following = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_THE_END;
});
new ResizeObserver(keepUp).observe($("#scroll"));
