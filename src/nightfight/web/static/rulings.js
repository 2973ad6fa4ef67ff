// What is done to a fighter outside their go: rulings, weapons changing hands, and habits.

import { lineButton, part, ruling } from "./dialog.js";
import { realDice } from "./dice.js";
import { button, h, input, number, select } from "./dom.js";
import { fighterOrSide } from "./effects.js";
import { DEFENCES, word } from "./fields.js";
import { WOUNDS } from "./roster.js";
import { quoted } from "./say.js";
import { coordinate } from "./scene.js";

const ANY_TIME = ["blood", "will", "shape", "rage", "other"];
const HAZARDS = [...WOUNDS.toReversed(), ["burn", "fire"], ["sun", "sunlight"]];
const ALREADY_SEEN =
  "Hiding works from now on. The players could already read this sheet, and their log keeps what it showed. " +
  "To keep a new fighter secret, hide them as you add them.";

function hurting(spelt) {
  const soak = select([["", "rolled"], ["unsoaked", "none"]]);
  const harm = { Levels: number(1, { min: 1, required: true }), Of: select(HAZARDS), Soak: soak };
  return ruling("Hurt", harm, (levels, type, unsoaked) => {
    const words = WOUNDS.includes(type) ? ["hurt", spelt, levels, type] : [type, spelt, levels];
    return [...words, unsoaked].join(" ").trim();
  });
}

export function rulings(board, fighter, lists, remove) {
  const { spelt, hidden, condition, bound, at } = fighter;
  const players = [["st", "the Storyteller"], ...lists.players.map((name) => [quoted(name), name])];
  const gone = ["out", "fled"].includes(condition);
  return [
    part(
      "At the table",
      ruling("Assign", { "Played by": select(players, fighter.player && quoted(fighter.player)) }, (who) => `assign ${spelt} ${who}`),
      h(
        "div.row",
        lineButton(hidden ? "Reveal the sheet" : "Hide the sheet", `${hidden ? "reveal" : "hide"} ${spelt}`),
        gone ? lineButton("Bring back in", `${spelt}: join`) : lineButton("Take out of the fight", `out ${spelt}`),
        button("Remove", remove),
      ),
      !hidden && h("p.dim.small", ALREADY_SEEN),
    ),
    part(
      "In the fight",
      h(
        "div.row",
        lineButton("Knock down", `knockdown ${spelt}`),
        bound ? lineButton("Free", `free ${spelt}`) : lineButton("Immobilize", `immobilize ${spelt}`),
        board.phase !== "peace" && lineButton("Skip a turn", `skip ${spelt}`),
        board.phase === "peace" && lineButton("Lie in ambush", `ambush ${spelt}`),
        lineButton("Surprise", `surprise ${spelt}`),
        condition === "torpor" && lineButton("Rouse", `rouse ${spelt}`),
      ),
      hurting(spelt),
      ruling("Fall", { Feet: number(20, { min: 1, required: true }) }, (feet) => `fall ${spelt} ${feet}`),
      ruling("Take cover", { Cover: select([...new Set(["none", ...lists.cover])], fighter.cover ?? "none") }, (how) => `${spelt}: cover ${how}`),
    ),
    part(
      "On the map",
      ruling("Place", { Who: fighterOrSide(fighter), X: coordinate(at?.[0] ?? 0), Y: coordinate(at?.[1] ?? 0) }, (...all) => `place ${all.join(" ")}`),
      at && h("div.row", lineButton("Take off the map", `place ${spelt} none`)),
    ),
    part(
      "The next roll",
      ruling("Override", { Difficulty: number(6, { min: 2, required: true }) }, (n) => `diff ${spelt} ${n}`),
      realDice(fighter),
    ),
  ];
}

export function gear(board, { spelt, weapons }, lists) {
  const others = board.fighters.filter((other) => other.spelt !== spelt).map((f) => [f.spelt, f.name]);
  const improvised = {
    Name: input("", { required: true, size: 14, placeholder: "bar stool", pattern: '[^,;:#<>"]+' }),
    "Works like": select(lists.weapons, "club"),
  };
  const improvise = (name, like) => `weapon ${quoted(name)} like ${word(like)}, new; set ${spelt} weapon ${quoted(name)}`;
  return [
    weapons.length === 0 && h("p.dim", "No weapon is in hand. The Sheet tab adds one."),
    weapons.length > 0 &&
      part(
        "In hand",
        h("div.row", weapons.map((weapon) => lineButton(`Drop the ${weapon}`, `${spelt}: drop ${weapon}`))),
        others.length > 0 &&
          ruling("Give", { Weapon: select(weapons), To: select(others) }, (what, to) => `${spelt}: give ${to} ${what}`),
      ),
    board.role === "storyteller" && part("An improvised weapon", ruling("Pick it up", improvised, improvise)),
  ];
}

export function habits(board, { spelt, side, away, always_celerity: always, defend, order, traits }, offer, lists) {
  const ordered = board.role === "storyteller" && order;
  const covers = lists.cover.filter((kind) => kind !== "none");
  const onGo = board.phase !== "peace" && offer.targets.length > 0;
  const free = onGo ? [] : offer.buttons.filter(({ group }) => ANY_TIME.includes(group));
  return [
    ruling("Set", { "When attacked": select(DEFENCES, String(defend)) }, (how) => `${spelt}: defend ${how}`),
    board.role === "player" &&
      ruling("Ask", { "Ask for cover": select(covers, "wall") }, (how) => `${spelt}: cover ${how}`),
    h(
      "div.row",
      lineButton(away ? "Back at the table" : "Away from the table", `${spelt}: ${away ? "back" : "away"}`),
      traits.celerity > 0 &&
        lineButton(`Celerity ${always ? "on request" : "every turn"}`, `${spelt}: celerity ${always ? "off" : "always"}`),
      ordered && lineButton("End the standing order", `order ${spelt} none`),
      ordered && side && lineButton(`End it for all of ${side}`, `order ${quoted(side)} none`),
    ),
    h("div.row", free.map(({ label, line }) => lineButton(label, line))),
  ];
}
