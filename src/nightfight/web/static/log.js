// The log: its entries, and keeping the latest in view.

import { $, fill, h } from "./dom.js";
import { ask } from "./net.js";
import { openPane } from "./panes.js";
import { outcome, paragraph } from "./story.js";

const NEAR_THE_END = 80;
const scroll = $("#scroll");

// Whether each line that has ever been taken back is undone now.
const undone = new Map();
let first = null;
let following = true;
// The answer that ends the log. It is shown from its top, which is not scrolling back.
let reading = null;

const echo = (speaker, text) => h("p.echo", { title: text }, h("b", speaker), " ", text);

function strike([seq, struck]) {
  undone.set(seq, struck);
  $(`#log [data-seq="${seq}"]`)?.classList.toggle("undone", struck);
}

function entryElement({ seq, speaker, text, lines }) {
  return h(
    undone.get(seq) ? "article.undone" : "article",
    { "data-seq": seq },
    echo(speaker, text ?? "(a secret)"),
    lines.map(paragraph),
  );
}

function keepUp() {
  if (following && !reading) scroll.scrollTop = scroll.scrollHeight;
}

export function startsAt(seq) {
  first = seq;
  $("#earlier").hidden = seq <= 1;
}

export function addEntry(entry) {
  reading = null;
  entry.undoes.forEach(strike);
  $("#log").append(entryElement(entry));
  fill($("#latest div"), entry.lines.map(paragraph));
  fill($("#glance"), entry.lines.slice(-2).map(outcome));
  $("#glance").scrollTop = $("#glance").scrollHeight;
  keepUp();
}

/** An answer that only this reader gets, such as help or odds. */
export function addAnswer(line, lines) {
  const text = lines.map((each) => [each.map(([words, style]) => h(`span.${style}`, words)), "\n"]);
  const answer = h("article.private", echo("Only you", line), h("pre", text));
  $("#log").append(answer);
  reading = answer;
  scroll.scrollTop += answer.getBoundingClientRect().top - scroll.getBoundingClientRect().top;
}

/** Show the next entry when it comes, even if the reader had scrolled back. */
export function returnToEnd() {
  following = true;
}

export async function showEarlier() {
  const before = first;
  const entries = await ask("log", { query: { before } });
  if (before !== first) return;
  const fromEnd = scroll.scrollHeight - scroll.scrollTop;
  // Latest first, so that an undo is known before the line that it took back.
  for (const entry of entries.toReversed()) {
    entry.undoes.filter(([seq]) => !undone.has(seq)).forEach(strike);
    $("#log").prepend(entryElement(entry));
  }
  startsAt(entries[0]?.seq ?? 1);
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
}

scroll.addEventListener("scroll", ({ target }) => {
  // A log that is closed has no height to go by.
  if (!target.clientHeight) return;
  const atAnswer = reading && reading.getBoundingClientRect().top < target.getBoundingClientRect().bottom;
  following = atAnswer || target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_THE_END;
});
$("#glance").addEventListener("click", () => openPane("story"));
new ResizeObserver(keepUp).observe(scroll);
