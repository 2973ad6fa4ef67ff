// What comes up beside the order of play: a test of the Beast, a ruling, wrong dice, a victory.

import { facesField, inDice } from "./dice.js";
import { button, field, form, h } from "./dom.js";
import { TESTS } from "./effects.js";
import { say } from "./say.js";

// The tests that the Storyteller has waved away, for as long as they are called for.
let waved = new Set();

const advice = (text) => h("p.advice", text);

export function beastTests(board) {
  const stirred = board.role === "storyteller" ? board.fighters.filter(({ beast }) => beast) : [];
  const lineOf = ({ spelt, beast: [test, cause] }) => `${test} ${spelt} ${cause}`;
  waved = new Set(stirred.map(lineOf).filter((line) => waved.has(line)));
  const notice = (fighter) => {
    const [line, [test, cause]] = [lineOf(fighter), fighter.beast];
    const wave = () => {
      waved.add(line);
      element.remove();
    };
    const element = h(
      "div.notice",
      advice(`The Beast stirs in ${fighter.name}: ${cause}.`),
      h("div.row", button(`Test ${fighter.name} for ${TESTS[test]}`, () => say(line)), button("Let it lie", wave, ".quiet")),
    );
    return !waved.has(line) && element;
  };
  return stirred.map(notice);
}

/** Who has won, once only one side is standing. */
export function victory({ fighters }) {
  const standing = fighters.find(({ condition, summoned }) => condition === "ok" && !summoned);
  return standing ? `The fight is won by ${standing.side ?? standing.name}` : "Nobody is left standing";
}

export function wonInTurn(board) {
  const end = button("End the fight", () => say("end fight", { expect: board.moved }), ".primary");
  return board.decided && h("div.notice.won", h("p", `${victory(board)}.`), board.role === "storyteller" && h("div.row", end));
}

/** The incapacitated have no go, so nothing else would offer them their blood. */
export function recoveries(board) {
  const offer = ({ name, spelt, recovery }) =>
    h(
      "div.notice",
      advice(`${name} is incapacitated, but can spend blood to heal.`),
      h("div.row", button(`Heal ${name}`, () => say(`${spelt}: ${recovery}`), ".primary")),
    );
  return board.fighters.filter(({ mine, recovery }) => mine && recovery).map(offer);
}

export function rulingAwaited(board) {
  if (board.role !== "storyteller") return { prompt: "Waiting for the Storyteller’s ruling", content: [] };
  const goOn = button("Go on", () => say("go on", { expect: board.moved }), ".primary.large");
  return {
    prompt: "Your ruling",
    mine: true,
    content: [advice("Standing orders wait until you rule on what has just happened, or go on."), h("div.row", goOn)],
  };
}

export function wrongDice(board) {
  if (board.role !== "storyteller") return { prompt: "Waiting for the Storyteller’s dice", content: [] };
  const { who, purpose, needed, entered } = board.miscount;
  const { spelt } = board.fighters.find(({ name }) => name === who);
  const send = (line) => say(line, { expect: board.moved });
  const faces = facesField({ "data-key": "faces" });
  const again = form(field("Real dice", faces), "Enter them", () => send(`dice ${spelt} ${purpose} ${faces.value}`), ".primary");
  again.append(button("Have them rolled", () => send(`dice clear ${spelt}`)));
  return {
    prompt: "The dice do not fit",
    mine: true,
    content: [advice(`${who}’s ${purpose} roll needs ${inDice(needed)}, not the ${entered} entered.`), again],
  };
}
