// The Undo and Redo buttons.

import { button } from "./dom.js";
import { ask } from "./net.js";
import { attempt, say, tell } from "./say.js";

async function undo(expect) {
  const lines = await attempt(() => ask("undo"));
  if (!lines) return;
  const send = () => say("undo", { expect });
  if (!lines.line || !lines.later) return send();
  const question = `Undo cannot take back “${lines.later}”. It would take back the earlier “${lines.line}”.`;
  tell(question, button("Undo the earlier line", send, ".offered"));
}

/** `moved` gives the point in the game that the page shows. */
export const undoButtons = (moved) => [
  button("Undo", () => undo(moved()), ".quiet"),
  button("Redo", () => say("redo", { expect: moved() }), ".quiet"),
];
