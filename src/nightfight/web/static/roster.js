// The initiative order, with how everyone stands.

import { $, capital, fill, h } from "./dom.js";

const WOUNDS = ["aggravated", "lethal", "bashing"];
const MOST_DROPS = 20;
const AWAITED = { go: "To act", answer: "To answer", declare: "To declare", initiative: "To roll" };

export function healthBoxes(fighter) {
  if (fighter.bashing === null) return null;
  const marks = WOUNDS.flatMap((type) => Array(fighter[type]).fill(type));
  const told = WOUNDS.filter((type) => fighter[type]).map((type) => `${fighter[type]} ${type}`);
  const label = `Wounds: ${told.join(", ") || "none"}`;
  const boxes = Array.from({ length: fighter.track }, (_, n) => h(`i.${marks[n] ?? "clear"}`));
  return h("span.boxes", { role: "img", "aria-label": label, title: label }, boxes);
}

function blood({ blood: left, max_blood: most, kind }) {
  if (!most || (kind === "mortal" && left === most)) return null;
  const drops = Array.from({ length: most }, (_, n) => h(n < left ? "i.full" : "i"));
  const pool = most <= MOST_DROPS && h("span.drops", { "aria-hidden": true }, drops);
  return h("span.blood", `Blood ${left}/${most}`, pool);
}

function gear({ weapons, ammo, armor, willpower }) {
  const arms = (weapons ?? []).map((name) => {
    const rounds = Object.hasOwn(ammo, name) ? ammo[name] : null;
    return rounds === null ? name : `${name} (${rounds} round${rounds === 1 ? "" : "s"})`;
  });
  return [willpower !== null && `Willpower ${willpower}`, ...arms, armor].filter(Boolean);
}

function card(board, fighter, { onPoint, onOpen }) {
  const awaited = board.awaited.some(({ who }) => who === fighter.name);
  const able = fighter.condition === "ok";
  const tags = [...fighter.marks, ...(fighter.plans ?? []), fighter.hidden && "hidden"];
  const belongs = [fighter.side, fighter.player].filter(Boolean).join(" · ");
  const open = (event) => {
    event.stopPropagation();
    onOpen(fighter.id);
  };
  const sheet = { onclick: open, "aria-label": `${fighter.name}'s sheet`, "data-key": fighter.id };
  return h(
    `li.fighter${awaited ? ".due" : ""}${able ? "" : ".down"}`,
    { onclick: () => onPoint(fighter.id), "aria-current": awaited },
    h("span.initiative", { title: "Initiative" }, fighter.initiative ?? "·"),
    h(
      "div.body",
      h(
        "p.who",
        h("bdi.name", fighter.name),
        h("bdi.dim", belongs),
        awaited && h("span.badge", AWAITED[board.need]),
      ),
      h(
        "p.health",
        healthBoxes(fighter),
        h("span.word", capital(fighter.word), able && fighter.penalty > 0 && ` −${fighter.penalty}`),
      ),
      h("p.gear", blood(fighter), gear(fighter).map((item) => h("span", item))),
      tags.some(Boolean) && h("p.tags", tags.map((tag) => tag && h("span", tag))),
    ),
    fighter.traits && h("button.quiet", sheet, "Sheet"),
  );
}

function stageOf({ phase, turn }) {
  const stages = {
    peace: "At the table",
    rolling: `Rolling for turn ${turn + 1}`,
    declaring: `Turn ${turn} · declaring`,
    between: `Turn ${turn} is over`,
  };
  return stages[phase] ?? `Turn ${turn}`;
}

export function drawRoster(board, handlers) {
  $("#stage").textContent = stageOf(board);
  const cards = board.fighters.map((fighter) => card(board, fighter, handlers));
  fill($("#roster"), cards.length ? cards : h("li.dim", "Nobody yet."));
}
