// The buttons that save, load and erase the progress.

import { onClick, onFiles } from "./common/controls.js";
import { byId, download } from "./common/dom.js";
import { say } from "./common/language.js";
import { today } from "./progress.js";
import { parseProgress } from "./progress_format.js";

/** @import { ProgressStore } from "./progress_store.js" */

const MAX_PROGRESS_BYTES = 4 * 2 ** 20;

/** @param {string} name */
function tell(name) {
  byId("progress-status").textContent = say(name);
}

/**
 * `onReplaced` runs when other progress, or none, has taken the place of this.
 * @type {(progress: ProgressStore, onReplaced: () => void) => void}
 */
export function offerProgressFile(progress, onReplaced) {
  for (const id of ["save-progress", "save-unkept"]) {
    onClick(id, () => {
      download(`kbopt-progress-${today()}.json`, JSON.stringify(progress.data, null, 1));
      tell("progressSaved");
    });
  }
  onFiles("load-progress", "progress-file", async ([file]) => {
    const beginning = file.slice(0, MAX_PROGRESS_BYTES);
    const read = parseProgress(await beginning.text().catch(() => ""));
    if (typeof read === "string") return tell(read);
    if (progress.holdsSomething && !confirm(say("replaceProgress"))) return;
    progress.replace(read);
    onReplaced();
    tell("progressLoaded");
  });
  onClick("erase-progress", () => {
    if (!confirm(say("eraseProgress"))) return;
    progress.replace(null);
    onReplaced();
    tell("progressErased");
  });
  // What was said of the progress is out of date once practice goes on.
  byId("drill-typed").addEventListener("input", () => tell(""));
}
