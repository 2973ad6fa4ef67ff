// Entering by a link, and keeping the screen in step with the table.

import { openAdding } from "./adding.js";
import { startCommandBox } from "./command.js";
import { openDesk } from "./desk.js";
import { closeDialog } from "./dialog.js";
import { $, button, fill, h } from "./dom.js";
import { openForecast } from "./forecast.js";
import { drawGo, pointAt } from "./go.js";
import { openLinks } from "./links.js";
import { addEntry, showEarlier, startsAt } from "./log.js";
import { ask, follow } from "./net.js";
import { drawRoster } from "./roster.js";
import { attempt, say, trouble } from "./say.js";
import { openSheet, watchSheet } from "./sheet.js";

let board;

function tools(role) {
  const add = button("Add", () => openAdding(board), ".quiet");
  if (role !== "storyteller") return role === "player" && add;
  return [
    button("Undo", () => say("undo", { expect: board.moved }), ".quiet"),
    add,
    button("Invite", () => openLinks(board), ".quiet"),
    button("Forecast", openForecast, ".quiet"),
    button("Table", () => openDesk(board), ".quiet"),
  ];
}

function onBoard(next) {
  if (next.role !== board?.role) fill($("#tools"), tools(next.role));
  board = next;
  const you = { storyteller: "Storyteller", spectator: "Spectator" }[board.role] ?? board.player;
  const place = h("span.place", " · table “", h("bdi", board.table), "” · ", h("bdi", board.rules_title));
  fill($("#where"), h("bdi.you", you), place);
  $("main").hidden = false;
  $("main").dataset.shown = board.seq;
  drawRoster(board, { onPoint: pointAt, onOpen: (name) => openSheet(board, name) });
  drawGo(board);
  watchSheet(board);
}

function onLive(live) {
  if (live && $("#connection").textContent) trouble("");
  $("#connection").textContent = live ? "" : "The connection is lost. Trying again…";
}

function shutDoor(why) {
  closeDialog();
  for (const selector of ["main", "#tools", "#where", "#connection"]) $(selector).remove();
  $("#why").textContent = why;
  $("#door").hidden = false;
  document.title = "nightfight";
}

async function enter() {
  // The token is in the fragment, which no server, proxy or link preview is sent.
  const { after, ...place } = await ask("enter", { body: {}, token: location.hash.slice(1) });
  history.replaceState(null, "", `?${new URLSearchParams(place)}`);
  startsAt(after + 1);
  await follow(after, { onEntry: addEntry, onBoard, onLive });
}

// A move redraws the panel, so the second half of a double click would land on another button.
const ignoreSecondClick = (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation();
for (const part of ["#moves", "#aside", "#roster"]) $(part).addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("hashchange", () => location.reload());
$("#earlier").addEventListener("click", () => attempt(showEarlier));
startCommandBox();
enter().catch((error) => {
  const place = new URLSearchParams(location.search);
  if (error.status !== 403 || !place.has("table")) return shutDoor(error.message);
  // The table may have been renamed, and the link still knows the way to its own.
  place.delete("table");
  location.search = place;
});
