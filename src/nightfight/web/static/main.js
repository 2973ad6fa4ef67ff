// Entering by a link, and keeping the screen in step with the table.

import { openAdding } from "./adding.js";
import { openAlerts } from "./alerts.js";
import { guardClicks } from "./clicks.js";
import { startCommandBox } from "./command.js";
import { openDesk } from "./desk.js";
import { closeDialog } from "./dialog.js";
import { $, button, fill, h } from "./dom.js";
import { follow } from "./following.js";
import { openForecast } from "./forecast.js";
import { drawGo, pointAt } from "./go.js";
import { openLinks } from "./links.js";
import { addEntry, showEarlier, startsAt } from "./log.js";
import { ask, backOff } from "./net.js";
import { drawRoster } from "./roster.js";
import { attempt, logReaches } from "./say.js";
import { openSheet, watchSheet } from "./sheet.js";
import { undoButtons } from "./undo.js";

let board;

function tools(role) {
  const add = button("Add", () => openAdding(board), ".quiet");
  if (role !== "storyteller") return role === "player" && [add, button("Alerts", openAlerts, ".quiet")];
  return [
    undoButtons(() => board.moved),
    add,
    button("Invite", () => openLinks(board), ".quiet"),
    button("Forecast", openForecast, ".quiet"),
    button("Table", () => openDesk(board), ".quiet"),
  ];
}

function onBoard(next) {
  if (next.role !== board?.role) fill($("#tools"), tools(next.role));
  board = next;
  logReaches(board.seq);
  const you = { storyteller: "Storyteller", spectator: "Spectator" }[board.role] ?? board.player;
  const rules = h("span.rules", " · ", h("bdi", board.rules_title));
  fill($("#where"), h("bdi.you", you), h("span.place", " · “", h("bdi", board.table), "”"), rules);
  $("main").hidden = false;
  $("main").dataset.role = board.role;
  $("main").dataset.shown = board.seq;
  drawRoster(board, { onPoint: pointAt, onOpen: (name) => openSheet(board, name) });
  drawGo(board);
  watchSheet(board);
}

function onLive(live) {
  $("#connection").textContent = live ? "" : "The connection is lost. Trying again…";
  $("#moves").setAttribute("aria-disabled", !live);
}

function shutDoor(why) {
  closeDialog();
  for (const selector of ["main", "#tools", "#where", "#connection"]) $(selector).remove();
  $("#why").textContent = why;
  $("#door").hidden = false;
  document.title = "nightfight";
}

async function knock() {
  for (let failures = 0; ; failures++) {
    try {
      // The token is in the fragment, which no server, proxy or link preview is sent.
      return await ask("enter", { body: {}, token: location.hash.slice(1) });
    } catch (error) {
      if (!error.passing) throw error;
    }
    $("#connection").textContent = "The table has not answered. Trying again…";
    await backOff(failures);
  }
}

async function enter() {
  const { after, ...place } = await knock();
  history.replaceState(null, "", `?${new URLSearchParams(place)}`);
  startsAt(after + 1);
  await follow(after, { onEntry: addEntry, onBoard, onLive });
}

guardClicks();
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
