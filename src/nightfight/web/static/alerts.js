// The tab's title and icon, and calling back a player who is looking at something else.

import { openDialog } from "./dialog.js";
import { $, check, h } from "./dom.js";
import { remember, remembered } from "./remembered.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.18;

// What the player was last called for, so that a redraw does not call them again.
let called = null;
let notification;
let audio;

const isOn = (alert) => remembered(alert) !== "off";
const mayNotify = () => window.Notification?.permission === "granted" && isOn("notification");

function chime() {
  if (audio?.state !== "running") return;
  CHIME_HERTZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}

function notify(prompt, table) {
  try {
    notification = new Notification(prompt, { body: `The table “${table}” is waiting for you.`, icon: "static/due.svg" });
    notification.onclick = () => focus();
  } catch {
    // Phones have the class, but refuse to make one.
  }
}

/** Show in the tab what the table waits for, and whether that is `mine` to do. */
export function announce(board, prompt, mine) {
  document.title = `${mine ? `▶ ${prompt} · ${board.table}` : `${board.table} · ${prompt}`} · nightfight`;
  const [icon, href] = [$("link[rel=icon]"), `static/${mine ? "due" : "moon"}.svg`];
  if (icon.getAttribute("href") !== href) icon.href = href;
  const call = mine && board.role === "player" ? `${board.turn} ${prompt}` : null;
  if (call === called) return;
  called = call;
  notification?.close();
  if (!call || document.hasFocus()) return;
  if (isOn("chime")) chime();
  if (mayNotify()) notify(prompt, board.table);
}

export function openAlerts() {
  const refused = h("p.wound", { role: "status" });
  const keep = (alert, on) => remember(alert, on ? "on" : "off");
  const setChime = ({ target }) => keep("chime", target.checked) === "on" && chime();
  const setNotification = async ({ target }) => {
    keep("notification", target.checked);
    if (!target.checked || (await Notification.requestPermission()) === "granted") return;
    target.checked = false;
    refused.textContent = "This browser blocks notifications from here. Allow them in its settings for this site.";
  };
  openDialog(
    "Alerts",
    h("p.dim", "When the table waits for you and you are looking elsewhere, the tab’s title and icon show it. It can also:"),
    h(
      "div",
      check("Play a chime", { checked: isOn("chime"), onchange: setChime }),
      isSecureContext && window.Notification && check("Show a notification", { checked: mayNotify(), onchange: setNotification }),
      refused,
    ),
    h("p.dim.small", "A phone may put the page to sleep when you leave it, and then it cannot call you."),
  );
}

// A browser lets a page make sound only once it has been used.
addEventListener("click", () => $("main[data-role=player]") && (audio ??= new AudioContext()).resume(), { capture: true });
addEventListener("focus", () => notification?.close());
