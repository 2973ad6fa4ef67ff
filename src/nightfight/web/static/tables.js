// Other tables, and looking after this one: its exports, its name, and the end of it.

import { finish, part } from "./dialog.js";
import { button, field, fill, form, h, input, select } from "./dom.js";
import { fileField } from "./fields.js";
import { ask } from "./net.js";
import { attempt, download, goToTable, quoted } from "./say.js";

const RESTORE_SECONDS = 600;

/** Ask for something that ends at a table, and go there. */
const thenGo = (path, body) => attempt(async () => goToTable((await ask(path, { body })).table));

function others(board, names) {
  const [known, name] = [select(names, board.table), input("", { required: true, size: 14 })];
  return part(
    "Other tables",
    names.length > 1 && form([field("Your tables", known)], "Switch", () => goToTable(known.value)),
    form([field("A new table", name)], "Start it", () => finish(`table ${quoted(name.value)}`)),
  );
}

function exporting({ table }) {
  return part(
    "Back up",
    h(
      "div.row",
      button("Download a backup", () => download("export", { what: "table" }, `${table}.json`)),
      button("The last fight, as Markdown", () => download("export", { what: "fight" }, `${table}.md`)),
    ),
    h("p.dim.small", "A backup holds the whole table, with its secrets and its log, but not its links."),
  );
}

function restoring({ most_backup: most }) {
  const limit = `${most / 2 ** 20} MB`;
  const result = h("div.row", { role: "status" });
  const restore = (file) =>
    attempt(async () => {
      fill(result);
      if (file.size > most) throw new Error(`A backup can be at most ${limit} in a browser.`);
      fill(result, h("p.dim", "Restoring…"));
      const { table } = await ask("upload/backup", { body: file, seconds: RESTORE_SECONDS }).finally(() => fill(result));
      const told = h("p.wide", `Restored as “${table}”. Invite the players again under their old names, and they have their fighters.`);
      fill(result, told, button("Go to that table", () => goToTable(table), ".primary"));
    });
  return part(
    "Restore",
    fileField("Restore a backup", restore, { accept: ".json" }),
    h("p.dim.small", `It becomes a new table, and replaces none. It can be up to ${limit}.`),
    result,
  );
}

function renaming({ table }) {
  const name = input(table, { required: true, size: 14 });
  return part(
    "Rename",
    form([field("This table's name", name)], "Rename", () => thenGo("tables/rename", { name: name.value })),
    h("p.dim.small", "Its links go on working."),
  );
}

function deleting({ table }) {
  const place = h("div.stack");
  const offer = () => fill(place, h("div.row", button("Delete this table…", confirming)));
  function confirming() {
    const name = input("", { required: true, size: 14 });
    const remove = () => thenGo("tables/delete", { name: name.value });
    fill(
      place,
      h("p.wound", `This deletes “${table}” with its fighters, log and links. Undo cannot bring it back.`),
      form([field("Its name, to confirm", name), button("Keep it", offer)], "Delete it for good", remove, ".primary"),
    );
    name.focus();
  }
  offer();
  return part("Delete", place);
}

export function tablesTab(board, lists, names) {
  const upkeep = lists.host
    ? [restoring(lists), renaming(board), deleting(board)]
    : h("p.dim.small", "Only the host, who started the server, can restore, rename or delete a table.");
  return ["Tables", others(board, names), exporting(board), upkeep];
}
