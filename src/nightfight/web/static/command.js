// The command box, with its history.

import { $ } from "./dom.js";
import { say } from "./say.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1 };

export function startCommandBox() {
  const box = $("#line");
  const history = [];
  let at = 0;

  $("#command").addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = box.value;
    // A refused line stays in the box, to be mended.
    if (!line.trim() || !(await say(line, { typed: true }))) return;
    at = history.push(line);
    if (box.value === line) box.value = "";
  });

  box.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || !history.length) return;
    event.preventDefault();
    at = Math.min(Math.max(at + STEPS[event.key], 0), history.length);
    box.value = history[at] ?? "";
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    box.focus();
  });
}
