// One fighter's dialog: the sheet to read or edit, and what else the viewer can do to them.

import { openDialog, part, tabs } from "./dialog.js";
import { capital, fill, h } from "./dom.js";
import { editing, presentFigures, withUsualTraits } from "./editing.js";
import { effectsTab } from "./effects.js";
import { keepTab } from "./library.js";
import { ask } from "./net.js";
import { gear, habits, rulings } from "./rulings.js";
import { attempt, say, trouble } from "./say.js";
import { discardAndClose } from "./unsaved.js";

let latestBoard;
// The sheet last opened: the fighter as it shows them, its first `pane`, and how to `follow` a change.
let shown;

function reading(fighter, lists) {
  const figure = ([name, value]) => value > 0 && h("div", h("dt", capital(name)), h("dd", value));
  const dots = (title, values) => part(title, h("dl.dots", Object.entries(values).map(figure)));
  const nature = [fighter.kind, fighter.clan, ...fighter.merits].filter(Boolean).map(capital).join(" · ");
  const traits = { ...withUsualTraits(lists, fighter.traits), generation: fighter.generation };
  return [h("p.dim", nature), dots("Now", presentFigures(fighter)), dots("Traits", traits)];
}

/** Send a line of this dialog's that may take its fighter away, which then needs no telling. */
async function leaving(send) {
  const sheet = shown;
  sheet.leaving = true;
  if (await send()) return;
  sheet.leaving = false;
  if (latestBoard) watchSheet(latestBoard);
}

async function remove({ spelt }) {
  const taken = await say(`remove ${spelt}`);
  if (taken) discardAndClose();
  return taken;
}

/** The tabs that only show the fighter and send lines, and so can be drawn again. */
function otherTabs(board, fighter, lists, offer) {
  const storyteller = board.role === "storyteller";
  const controls = Boolean(offer);
  return [
    storyteller && effectsTab(board, fighter, lists),
    storyteller && ["Rulings", rulings(board, fighter, lists, () => leaving(() => remove(fighter)))],
    controls && ["Weapons", gear(board, fighter, lists)],
    controls && ["Any time", habits(board, fighter, offer, lists)],
    keepTab(board, fighter, controls),
  ].filter(Boolean);
}

export async function openSheet(board, name) {
  const fighter = board.fighters.find((each) => each.name === name);
  const storyteller = board.role === "storyteller";
  const editable = storyteller || (fighter.mine && board.phase === "peace");
  const asked = () =>
    Promise.all([
      ask("lists"),
      (storyteller || fighter.mine) && ask("moves", { body: { fighter: name } }),
      editable && ask("figures", { query: { fighter: name } }),
    ]);
  const [lists, offer, written] = (await attempt(asked)) ?? [];
  if (!lists) return;
  const editor = editable && editing(board, fighter, written, lists, leaving);
  const drawn = (table, now) => [["Sheet", !editor && reading(now, lists)], ...otherTabs(table, now, lists, offer)];
  const panes = new Map(drawn(board, fighter).map(([title, ...content]) => [title, h("div.pane", content)]));
  if (editor) fill(panes.get("Sheet"), editor.content);
  const follow = (table, now) => {
    if (editor) editor.follow(now);
    for (const [title, ...content] of drawn(table, now).slice(editor ? 1 : 0)) {
      if (panes.has(title) && !panes.get(title).dataset.touched) fill(panes.get(title), content);
    }
  };
  // A tab in which something has been entered is left as it is.
  for (const pane of panes.values()) pane.addEventListener("input", () => (pane.dataset.touched = true));
  openDialog(name, tabs(...panes));
  shown = { fighter, pane: panes.get("Sheet"), follow };
  if (latestBoard?.seq > board.seq) watchSheet(latestBoard);
}

/** Keep an open sheet in step with the table, and close it once its fighter has gone. */
export function watchSheet(board) {
  latestBoard = board;
  if (!shown?.pane.closest("dialog[open]") || shown.leaving) return;
  const { name } = shown.fighter;
  const now = board.fighters.find((each) => each.name === name);
  if (!now?.traits) {
    discardAndClose();
    trouble(`The sheet has closed, as ${name} has been removed, renamed or hidden.`);
  } else if (JSON.stringify(now) !== JSON.stringify(shown.fighter)) {
    shown.fighter = now;
    shown.follow(board, now);
  }
}
