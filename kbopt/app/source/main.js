// The four screens, and what each needs from the server. The address's fragment names the one that is shown.

import { onClick } from "../../page/source/common/controls.js";
import { all, byId, byIdAs, fill } from "../../page/source/common/dom.js";
import { offerLanguages, say } from "../../page/source/common/language.js";
import { addsPin, drawLayout } from "./layout.js";
import { clearRefusals, drawRefusals, refuse } from "./refusals.js";
import { currentOutcome, endRun, run, startRun } from "./run.js";
import { ask, Refusal } from "./server.js";
import { drawTake, loadTake } from "./take.js";
import { drawText, isCounting, loadText } from "./text.js";
import { drawTypist, loadTypist } from "./typist.js";
import { changes, currentStep, same, undo, work } from "./work.js";

const SCREENS = ["text", "typist", "layout", "take"];
const KERNEL_POLL_MS = 400;

let kernels = "loading";

const screen = () => SCREENS.find((name) => `#${name}` === location.hash) ?? SCREENS[0];

function draw() {
  const [shown, position] = [screen(), SCREENS.indexOf(screen())];
  document.title = `kbopt: ${say(`${shown}Step`)}`;
  document.body.dataset.device = work.device;
  for (const name of SCREENS) byId(`${name}-screen`).hidden = name !== shown;
  byId("designers").hidden = !["typist", "layout"].includes(shown);
  for (const [id, target] of Object.entries({ back: SCREENS[position - 1], next: SCREENS[position + 1] })) {
    Object.assign(byIdAs(id, HTMLAnchorElement), { hidden: !target, href: `#${target}` });
  }
  fill("next", say(`${shown}Next`));
  for (const link of all("nav a, #next")) {
    const target = link.getAttribute("href");
    link.ariaCurrent = target === `#${shown}` ? "step" : null;
    link.ariaDisabled = String(target === "#take" && shown !== "take" && !currentOutcome());
  }
  fill("kernels", say(`kernels ${kernels}`));
  // The designers' settings belong to both of the middle screens.
  const parts = { text: [drawText], take: [drawTake] }[shown] ?? [drawTypist, drawLayout];
  for (const drawPart of [...parts, drawRefusals]) drawPart();
}

/** Bring the screen up to date with the job. */
function load() {
  const shown = screen();
  if (isCounting || !same(run.job, work.job)) endRun();
  if (shown === "take" && !currentStep()) location.replace("#layout");
  draw();
  if (shown === "text") settle(loadText());
  else if (shown !== "take") settle(loadTypist());
  if (["layout", "take"].includes(shown) && !run.job && !isCounting) settle(runJob());
  else if (shown === "take") settle(loadTake(draw));
}

/** @param {Promise<void>} request */
const settle = (request) => request.catch(refuse).finally(draw);

async function runJob(anew = false) {
  try {
    await startRun(draw, anew);
  } catch (error) {
    const last = work.steps.at(-1);
    if (!(error instanceof Refusal && last && addsPin(last.job, work.job))) throw error;
    undo();
    return refuse(new Refusal({ field: "pins", pieces: error.pieces }));
  }
  if (screen() === "take") await loadTake(draw);
}

async function watchKernels() {
  kernels = await ask("kernels");
  if (kernels !== "ready") setTimeout(() => settle(watchKernels()), KERNEL_POLL_MS);
}

changes.addEventListener("change", () => {
  clearRefusals();
  load();
});
addEventListener("hashchange", () => {
  load();
  scrollTo(0, 0);
  all(`#${screen()}-screen h2`)[0].focus({ preventScroll: true });
});
onClick("again", () => settle(runJob(true)));
offerLanguages(byId("language"), draw);
settle(watchKernels());
load();
