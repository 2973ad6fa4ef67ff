// The viewer's own library of characters, and keeping, copying or downloading a fighter.

import { finish, part } from "./dialog.js";
import { button, field, fill, form, h, input, number, select } from "./dom.js";
import { arrival, fileField, items, secrecy } from "./fields.js";
import { ask } from "./net.js";
import { attempt, download, quoted, say } from "./say.js";

function loading(board, lists, names, refresh) {
  const [name, count] = [select(names), number(1, { min: 1, required: true })];
  const arriving = arrival(board, lists);
  const load = () => {
    const numbered = count.value > 1 || board.fighters.some((fighter) => fighter.name === name.value);
    const line = `load ${quoted(name.value)}${numbered ? ` ${count.value}` : ""}`;
    return finish(items(line, arriving.items()));
  };
  const remove = async () => {
    if (!confirm(`Remove ${name.value} from your library? Undo cannot bring them back.`)) return;
    if (await say(`library remove ${quoted(name.value)}`)) refresh();
  };
  const fields = [field("Character", name), field("How many", count), arriving.sideControls, arriving.secret];
  return [
    form(fields, "Bring to the table", load, ".primary"),
    h(
      "div.row",
      button("Show the sheet", () => finish(`library show ${quoted(name.value)}`)),
      button("Remove from library", remove),
      button("Download the library", () => download("library/export", {}, "library.json")),
    ),
  ];
}

export function libraryTab(board, lists) {
  const place = h("div.stack");
  const empty = h("p.dim", "Your library is empty. To save a fighter, open their sheet and choose Keep.");
  const refresh = () =>
    attempt(async () => {
      const names = await ask("library");
      fill(place, names.length ? loading(board, lists, names, refresh) : empty);
    });
  const takeIn = (file) => finish("library import", { file });
  refresh();
  return ["Library", place, fileField("Add a downloaded library, or any sheet, to it", takeIn)];
}

export function keepTab(board, fighter, controls) {
  const [name, count] = [input(fighter.name, { required: true, size: 14 }), number(1, { min: 1, required: true })];
  const save = () => finish(`save ${fighter.spelt} as ${quoted(name.value)}`);
  const unseen = fighter.hidden && fighter.effects.some((effect) => effect.name === "unseen");
  const [secret, secretItems] = secrecy(board, { hidden: fighter.hidden, unseen });
  const copy = () => finish(items(`copy ${quoted(fighter.name)} ${count.value}`, secretItems()));
  const sheet = () => download("sheet", { fighter: fighter.name }, `${fighter.name}.txt`);
  return [
    "Keep",
    controls && [
      part(
        "Your library",
        h("p.dim.small", "Only you see it. A character already saved under this name is updated."),
        form([field("Save as", name)], "Save to library", save, ".primary"),
      ),
      part("Copies", form([field("How many more", count), secret], "Copy", copy)),
    ],
    part("As a file", h("div.row", button("Download the sheet", sheet))),
  ];
}
