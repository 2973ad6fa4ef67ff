// The Storyteller's desk: the scene and its pace, the rules, and the tables.

import { lineButton, openDialog, part, tabs } from "./dialog.js";
import { h } from "./dom.js";
import { rulesTab } from "./house-rules.js";
import { ask } from "./net.js";
import { attempt } from "./say.js";
import { scene } from "./scene.js";
import { tablesTab } from "./tables.js";

function pace({ phase, auto_inits: auto, pause }) {
  return h(
    "div.row",
    ["acting", "declaring"].includes(phase) && lineButton("End the turn", "end turn"),
    phase !== "peace" && lineButton("End the fight", "end fight"),
    lineButton(auto ? "Ask for initiative each turn" : "Roll initiative automatically", `inits auto ${auto ? "off" : "on"}`),
    lineButton(pause ? "Let standing orders run past rulings" : "Pause standing orders for rulings", `pause ${pause ? "off" : "on"}`),
  );
}

export async function openDesk(board) {
  const [lists, rules, names] = (await attempt(() => Promise.all([ask("lists"), ask("rules"), ask("tables")]))) ?? [];
  if (!lists) return;
  const sceneTab = ["Scene", part("Pace", pace(board)), part("The scene", scene(board))];
  openDialog(`The table “${board.table}”`, tabs(sceneTab, rulesTab(rules), tablesTab(board, lists, names)));
}
