// The middle of the screen: who must act, and what this viewer can do about it.

import { openAdding } from "./adding.js";
import { announce } from "./alerts.js";
import { $, button, field, fill, h, select } from "./dom.js";
import { foldAll } from "./folds.js";
import { openLinks } from "./links.js";
import { drawMap } from "./map.js";
import { Moves } from "./moves.js";
import { ask } from "./net.js";
import { beastTests, recoveries, rulingAwaited, victory, wonInTurn, wrongDice } from "./notices.js";
import { drawPanes } from "./panes.js";
import { vitals } from "./roster.js";
import { attempt, say } from "./say.js";
import { spans } from "./story.js";

const MOST_NAMED = 4;

let board;
let moves = null;
// A player's fighter for whom the Storyteller has stepped in, until someone else is awaited.
let standIn = null;
// Whose moves are shown between fights.
let idler;

const named = (name) => board.fighters.find((fighter) => fighter.name === name);
const isStoryteller = () => board.role === "storyteller";
const act = (label, line, look) => button(label, () => say(line, { expect: board.moved }), look);
const advice = (...text) => h("p.advice", text);

function listed(names) {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

const awaitedNames = () =>
  listed(board.awaited.map(({ who, player }) => (player ? `${who} (${player})` : who))) || "the Storyteller";

function emptyTable() {
  const sample = (...parts) => () =>
    attempt(async () => {
      const lists = await ask("lists");
      await say(parts.map((part) => lists[part]).join("; "));
    });
  return {
    prompt: "The night is young",
    content: [
      advice("Seat two vampires and three hunters and fight at once, or bring your own cast."),
      h(
        "div.row",
        button("Start with the sample cast", sample("cast"), ".primary.large"),
        button("Start them on a map", sample("cast", "places"), ".large"),
        button("Add your own fighters", () => openAdding(board), ".large"),
      ),
    ],
  };
}

function latecomers() {
  const late = board.fighters.filter((fighter) => fighter.late);
  const names = late.map(({ name }) => name);
  const join = late.map(({ spelt }) => `${spelt}: join`).join("; ");
  if (!late.length || !(isStoryteller() || late.some(({ mine }) => mine))) return null;
  return [
    advice(`${listed(names)} will act from the next turn.`),
    isStoryteller() && h("div.row", act(`Let ${late.length > 1 ? "them" : names[0]} join now`, join)),
  ];
}

function coverAsked() {
  const asking = isStoryteller() ? board.fighters.filter((fighter) => fighter.cover_asked) : [];
  return asking.map(({ name, spelt, cover_asked: kind }) => [
    advice(`${name} asks for cover: ${kind}.`),
    h("div.row", act(`Grant ${name} cover`, `grant ${spelt}`, ".primary"), act(`Deny ${name}`, `deny ${spelt}`)),
  ]);
}

function noFighter() {
  return [
    advice("You have no fighter yet. Make one, or ask the Storyteller to hand you one."),
    h("div.row", button("Add your fighter", () => openAdding(board), ".primary.large")),
  ];
}

/** Between fights, any one of the viewer's fighters may use powers, feed or heal. */
function inPeace() {
  const able = board.fighters.filter((f) => f.condition === "ok" && (f.mine || isStoryteller()));
  const usual = isStoryteller() ? undefined : able[0];
  const actor = able.find(({ name }) => name === idler) ?? usual;
  const onchange = ({ target }) => {
    idler = target.value;
    draw();
  };
  const choices = [...(usual ? [] : [["", "nobody"]]), ...able.map(({ name }) => name)];
  const chooser = field("Between fights, act for", select(choices, actor?.name, { onchange, "data-key": "idler" }));
  return [actor, choices.length > 1 && h("div.row", chooser)];
}

/** Before a turn: initiative, or the end of the fight. */
function betweenTurns() {
  const rolling = board.need === "initiative";
  const over = board.decided && !rolling;
  const rollers = rolling ? board.awaited.map(({ who }) => named(who)) : board.fighters;
  const mayRoll = isStoryteller() || rollers.some((f) => f.mine && f.condition === "ok");
  const roll = act("Roll initiative", "inits", over ? ".large" : ".primary.large");
  const end = act("End the fight", "end fight", over ? ".primary.large" : ".large");
  const auto = act("Roll by itself from now on", "inits auto on; inits", ".large");
  const invite = button("Invite players", () => openLinks(board), ".large");
  let prompt = board.phase === "peace" ? "No fight is on" : `Turn ${board.turn} is over`;
  if (over) prompt = victory(board);
  if (rolling) prompt = mayRoll ? "Roll for initiative" : "Waiting for initiative";
  const hint = isStoryteller() && board.phase === "peace";
  const between = isStoryteller() && board.phase === "between";
  const [actor, chooser] = board.phase === "peace" ? inPeace() : [];
  return {
    prompt,
    actor,
    mine: rolling && mayRoll,
    content: [
      rolling && advice(`Still to roll: ${awaitedNames()}.`),
      hint && advice("Initiative starts one. You play every fighter that no player has."),
      h("div.row", mayRoll && roll, hint && invite, between && !over && auto, between && end),
      chooser,
    ],
  };
}

function inTurn() {
  const awaited = board.awaited.map(({ who }) => named(who));
  const actor = awaited.find((fighter) => fighter.mine || fighter.name === standIn);
  const threat = board.threat && h("p.threat", spans(board.threat));
  const aside = latecomers();
  if (actor) {
    const { detail } = board.awaited[awaited.indexOf(actor)];
    const asked = { go: "’s go", answer: " is attacked", declare: " declares an action" };
    const declaring = board.need === "declare" && "The slowest declare first; then all act.";
    const content = [threat, (detail || declaring) && advice(declaring || `Now: ${detail}.`)];
    return { prompt: actor.name + asked[board.need], mine: true, actor, content, aside };
  }
  const stepIn = (fighter) => () => {
    standIn = fighter.name;
    draw();
  };
  const attacker = named(board.attacker);
  const offers = [
    isStoryteller() &&
      awaited.map((f) => [button(`Act for ${f.name}`, stepIn(f)), act(`${f.name} is away`, `${f.spelt}: away`)]),
    attacker?.mine && act("Withdraw the attack", `${attacker.spelt}: cancel`),
  ];
  return { prompt: `Waiting for ${awaitedNames()}`, content: [threat, h("div.row", offers)], aside };
}

function whatIsAwaited() {
  if (board.miscount) return wrongDice(board);
  if (board.paused) return rulingAwaited(board);
  return ["go", "answer", "declare"].includes(board.need) ? inTurn() : betweenTurns();
}

function situation() {
  if (isStoryteller() && !board.fighters.length) return emptyTable();
  const now = whatIsAwaited();
  now.content.unshift(beastTests(board));
  if (board.need !== "inits") now.content.unshift(wonInTurn(board));
  // The Storyteller may have many who are down, and they must not push the go out of view.
  if (isStoryteller()) now.aside = [now.aside, recoveries(board)];
  else now.content.unshift(recoveries(board));
  if (board.role === "player" && !board.fighters.some((fighter) => fighter.mine)) {
    now.content.push(noFighter());
  }
  now.content.unshift(coverAsked());
  const away = board.fighters.filter((fighter) => fighter.mine && fighter.player && fighter.away);
  const back = away.map(({ spelt }) => `${spelt}: back`).join("; ");
  if (back) now.content.push(advice("You are away, so your goes are passed."), h("div.row", act("I’m back", back, ".primary")));
  return now;
}

const showMap = () => drawMap(board, moves?.aim, { onToken: pointAt, onPoint: (point) => moves?.pointTo(point) });

function draw() {
  const { prompt, mine, actor, content, aside } = situation();
  const idle = document.activeElement === document.body || $("#go").contains(document.activeElement);
  const news = prompt !== $("#prompt").textContent;
  if (moves && moves.fighter.name === actor?.name && moves.board.need === board.need) {
    moves.update(board);
  } else {
    moves?.stop();
    foldAll();
    moves = actor ? new Moves(board, actor.name, showMap) : null;
    fill($("#panel"), moves?.element);
  }
  if (news) $("#prompt").textContent = prompt;
  $("#go").classList.toggle("mine", Boolean(mine));
  announce(board, prompt, mine);
  fill($("#before"), content);
  fill($("#aside"), aside);
  const own = actor ?? board.fighters.find((fighter) => fighter.mine && fighter.player);
  fill($("#vitals"), own && vitals(own, own !== actor));
  showMap();
  drawPanes(board, Boolean(moves));
  // The next press of Tab reaches the first move.
  if (idle && (news || document.activeElement === document.body)) $("#prompt").focus({ preventScroll: true });
  if (news) $("#go").scrollTop = 0;
}

export function drawGo(next) {
  if (next.turn !== board?.turn || !next.awaited.some(({ who }) => who === standIn)) standIn = null;
  board = next;
  draw();
}

export const pointAt = (name) => moves?.pointAt(name);
