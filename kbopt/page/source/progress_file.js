// The buttons that save, load and erase the progress.

import { byId, byIdAs, download } from "./common/dom.js";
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
  const picker = byIdAs("progress-file", HTMLInputElement);
  for (const id of ["save-progress", "save-unkept"]) {
    byId(id).addEventListener("click", () => {
      download(`kbopt-progress-${today()}.json`, JSON.stringify(progress.data, null, 1));
      tell("progressSaved");
    });
  }
  byId("load-progress").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const text = await picker.files?.[0]
      ?.slice(0, MAX_PROGRESS_BYTES)
      .text()
      .catch(() => "");
    picker.value = "";
    const read = parseProgress(text ?? "");
    if (typeof read === "string") return tell(read);
    if (progress.holdsSomething && !confirm(say("replaceProgress"))) return;
    progress.replace(read);
    onReplaced();
    tell("progressLoaded");
  });
  byId("erase-progress").addEventListener("click", () => {
    if (!confirm(say("eraseProgress"))) return;
    progress.replace(null);
    onReplaced();
    tell("progressErased");
  });
  // What was said of the progress is out of date once practice goes on.
  byId("drill-typed").addEventListener("input", () => tell(""));
  addEventListener("beforeunload", (event) => {
    // Even after a save, since the browser may have blocked it.
    if (!progress.isKept && progress.hasPractice) event.preventDefault();
  });
}
