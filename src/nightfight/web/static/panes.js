// On a phone: which of the fighters, the map and the log is open under the choice in hand.

import { $ } from "./dom.js";

const buttons = [...$("#panes").children];

// Undefined until the viewer chooses; null once they have closed it.
let chosen;
let usual = null;

function draw() {
  const wanted = chosen === undefined ? usual : chosen;
  const open = buttons.find((each) => each.value === wanted && !each.hidden);
  $("main").dataset.pane = open?.value ?? "";
  for (const each of buttons) each.setAttribute("aria-expanded", each === open);
}

export function openPane(name) {
  chosen = name;
  draw();
}

/** The fighters are open between fights, unless there are moves to choose. Call it after the map is drawn. */
export function drawPanes({ phase, fighters }, choosing) {
  usual = phase === "peace" && fighters.length > 0 && !choosing ? "cast" : null;
  $('#panes [value="map"]').hidden = $("#map").hidden;
  draw();
}

for (const each of buttons) {
  each.addEventListener("click", () => openPane($("main").dataset.pane === each.value ? null : each.value));
}
