// Sending a line, and showing what went wrong.

import { $, button, fill, h } from "./dom.js";
import { comeToFront, reconnect } from "./following.js";
import { addAnswer, returnToEnd } from "./log.js";
import { ask, backOff, fetchFile, pause, randomId } from "./net.js";

const MOST_QUOTED = 60;
const WAIT_FOR_TURN_MS = 1500;

const tab = randomId();
let linesSent = 0;
// The length of the log, as far as this tab knows.
let logged = 0;
// The line that is under way, and a promise of its end.
let sending = null;

function show(look, message, offers) {
  const place = $("dialog[open] .trouble") ?? $("#trouble");
  fill($("#trouble"));
  fill(place, message && [h(`span${look}`, message), offers, button("Dismiss", () => trouble(""), ".quiet")]);
}

export const trouble = (message, offers = []) => show("", message, offers);

/** Show news or a question where a failure would be shown. */
export const tell = (message, offers = []) => show(".news", message, offers);

export function logReaches(seq) {
  logged = Math.max(logged, seq);
}

const cited = (line) => `“${line.length > MOST_QUOTED ? `${line.slice(0, MOST_QUOTED)}…` : line}”`;

/** Do a job, showing its failure. Gives its result, or undefined if it failed. */
export async function attempt(job) {
  trouble("");
  try {
    return await job();
  } catch (error) {
    trouble(error.message, error.offers);
    return undefined;
  }
}

/** A button for each line that a refused one may have meant. */
function offersFor(typed, { readings, moved }) {
  const choose = async (line) => {
    if ((await say(line, { expect: moved, typed: true })) && $("#line").value === typed) $("#line").value = "";
  };
  return readings.map((line) => button(line, () => choose(line), ".offered"));
}

/** Save what a route gives as a file. */
export function download(path, query, name) {
  return attempt(async () => {
    const href = URL.createObjectURL(await fetchFile(path, query));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

export function goToTable(name) {
  const place = new URLSearchParams(location.search);
  place.set("table", name);
  location.search = place;
}

/** Send a line until the server answers. Its ticket makes it count once, however many arrive. */
async function deliver(line, { expect, file, typed }, onLate) {
  const ticket = { tab, number: ++linesSent };
  const since = logged;
  for (let failures = 0; ; failures++) {
    try {
      return await (file
        ? ask("upload/say", { body: file, query: { line, expect, ...ticket } })
        : ask("say", { body: { line, expect, pointed: !typed, ...ticket } }));
    } catch (error) {
      if (error.status) throw error;
      // A file that has changed on disk since it was chosen fails as a lost connection does.
      await file?.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Error("That file can no longer be read. Choose it again.")));
    }
    ticket.since = since;
    onLate();
    if (!failures) reconnect();
    await backOff(failures);
  }
}

async function play(line, options) {
  let late = false;
  const reply = await deliver(line, options, () => {
    late = true;
    tell(`No answer yet to ${cited(line)}. It is being sent again, and will count only once.`);
  });
  logReaches(reply.seq);
  comeToFront();
  const meanwhile = sending.waitedFor ? " What you chose meanwhile was not sent." : "";
  if (reply.error) {
    const message = late || meanwhile ? `${cited(line)} was not played. ${reply.error}${meanwhile}` : reply.error;
    throw Object.assign(new Error(message), { offers: offersFor(line, reply) });
  }
  if (reply.table !== new URLSearchParams(location.search).get("table")) goToTable(reply.table);
  else if (reply.lines.length) addAnswer(line, reply.lines);
  // After the caller has closed its dialog, which would take the news with it.
  if (late || meanwhile) setTimeout(() => tell(`${cited(line)} went through, once.${meanwhile}`));
  return true;
}

/**
 * Send a line, and tell whether it was taken. With `expect`, it is refused once the game has moved
 * on; with `file`, that goes along. Unless it was `typed`, its names must be whole, and its answer
 * advises no command. The same line again, while it is under way, does nothing.
 */
export async function say(line, options = {}) {
  if (sending?.line === line && sending.expect === options.expect) return false;
  // The log may show a line a moment before its answer comes.
  if (sending) await Promise.race([sending.done, pause(WAIT_FOR_TURN_MS)]);
  if (sending) {
    sending.waitedFor = true;
    tell(`That was not sent, as there is no answer yet to ${cited(sending.line)}.`);
    return false;
  }
  returnToEnd();
  const done = attempt(() => play(line, options)).finally(() => (sending = null));
  sending = { line, expect: options.expect, done };
  return Boolean(await done);
}

/** A name as a line must have it. A quote inside is made harmless, and then refused as a name. */
export const quoted = (name) => `"${name.trim().replace(/["“”]/g, "<")}"`;
