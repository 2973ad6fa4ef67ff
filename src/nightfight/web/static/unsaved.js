// Keeping the dialog open while one of its forms has changes that would be lost.

import { closeDialog } from "./dialog.js";
import { $, button, fill, h } from "./dom.js";
import { say } from "./say.js";

let guarded = [];

export function discardAndClose() {
  guarded = [];
  closeDialog();
}

/**
 * Guard a form in the tab of that title. Gives a `notice` to put above the form, and `save`,
 * which sends its line and closes the dialog if the line is taken.
 */
export function guardEdits(tab, isEdited) {
  const notice = h("div.row.unsaved", { role: "status" });
  guarded = [...guarded.filter((each) => each.tab !== tab), { tab, isEdited, notice }];
  const save = async (line, options) => {
    if (!(await say(line, options))) return false;
    guarded = guarded.filter((each) => each.notice !== notice);
    closeDialog();
    return true;
  };
  return { notice, save };
}

// Escape cannot always be cancelled, so the dialog is opened again, whatever closed it.
$("dialog").addEventListener("close", ({ target: dialog }) => {
  const edited = guarded.find(({ notice, isEdited }) => notice.isConnected && isEdited());
  if (!edited || dialog.open || !$("#door").hidden) return;
  dialog.showModal();
  dialog.querySelector(`.tabs [data-key="${edited.tab}"]`)?.click();
  fill(edited.notice, h("p", "What you entered here is not saved yet."), button("Discard it and close", discardAndClose));
  edited.notice.scrollIntoView({ block: "nearest" });
});
