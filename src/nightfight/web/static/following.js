// Following the table through any outage. A browser has few connections for all its tabs, so the
// server gives streams to the tabs last used, and any other asks for news every few seconds.

import { backOff, events, pause, randomId, request } from "./net.js";
import { remember, remembered } from "./remembered.js";

const SILENCE_MS = 30_000;
const POLL_MS = 2000;

const browser = remembered("browser") ?? remember("browser", randomId());
let line;
let wake;
// Whether the next request takes a stream, even from another tab.
let front = !document.hidden;

/** Make sure of a stream, as this tab is in use. */
export function comeToFront() {
  if (!wake || document.hidden) return;
  front = true;
  wake();
}

/** Drop the stream and open another, as it may have died unnoticed. */
export const reconnect = () => line?.abort();

async function rest() {
  await Promise.race([pause(POLL_MS), new Promise((resolve) => (wake = resolve))]);
  wake = null;
}

/** The events of one request, which is given up if it falls silent. */
async function* listen(query) {
  line = new AbortController();
  let watchdog = setTimeout(reconnect, SILENCE_MS);
  try {
    for await (const event of events(await request("events", { query, signal: line.signal }))) {
      clearTimeout(watchdog);
      watchdog = setTimeout(reconnect, SILENCE_MS);
      yield event;
    }
  } finally {
    clearTimeout(watchdog);
    line.abort();
  }
}

/** Follow the table from entry `after`. Throws once the link stops working. */
export async function follow(after, { onEntry, onBoard, onLive }) {
  let place, revision;
  let failures = 0;
  const handlers = {
    entry(entry) {
      after = entry.seq;
      onEntry(entry);
    },
    place: (own) => (place = own),
    board(board) {
      // The log has grown shorter, so a backup was restored.
      if (board.seq < after) location.reload();
      failures = 0;
      onLive(true);
      for (const fighter of board.fighters) fighter.mine = place.own.includes(fighter.name);
      onBoard({ ...board, ...place });
    },
    "caught-up": (latest) => (revision = latest),
  };
  for (;;) {
    const query = { after, browser, front, revision };
    [front, revision] = [false, undefined];
    try {
      for await (const [name, data] of listen(query)) handlers[name]?.(data);
      // A stream that ends in good order has been given to another tab, or the next try will fail.
      await (revision === undefined ? backOff(0) : rest());
    } catch (error) {
      // A Storyteller who replaces their own link may get here just before the new cookie.
      if (error.shutOut && failures > 1) throw error;
      onLive(false);
      await backOff(failures++);
      // The server may still count the stream that was lost.
      front = !document.hidden;
    }
  }
}

for (const change of ["online", "offline"]) addEventListener(change, reconnect);
for (const use of ["focus", "visibilitychange"]) addEventListener(use, comeToFront);
