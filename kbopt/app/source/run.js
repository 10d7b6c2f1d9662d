// The run of the job as it stands: its best layout so far, then its outcome, then its verdict.

import { ask, follow, Latest, Refusal } from "./server.js";
import { currentStep, record, work } from "./work.js";

/** @import { Job, Outcome, Standing, Verdict } from "./types.js" */

const runs = new Latest();

/**
 * A stale standing is an earlier job's. It stays on the screen until it is replaced.
 * @type {{ job?: Job, isRunning: boolean, isStale: boolean, standing?: Standing, outcome?: Outcome, verdict?: Verdict }}
 */
export const run = { isRunning: false, isStale: true };

export const currentOutcome = () => (run.isRunning || run.isStale ? undefined : run.outcome);

export function endRun() {
  runs.end();
  Object.assign(run, { job: undefined, isRunning: false, isStale: true });
}

/**
 * A job that was run before is only fetched, unless it is to be run `anew`.
 * @type {(redraw: () => void, anew?: boolean) => Promise<void>}
 */
export async function startRun(redraw, anew = false) {
  const [signal, step] = [runs.begin(), anew ? undefined : currentStep()];
  Object.assign(run, { job: work.job, isRunning: true, isStale: true, verdict: undefined });
  redraw();
  /** @param {Standing} standing */
  const hear = (standing) => {
    Object.assign(run, { standing, isStale: false });
    redraw();
  };
  /** @type {() => Promise<Outcome>} */
  const search = () => follow("run", { body: work.job, signal }, hear);
  /** @type {(id: string) => Promise<Outcome>} */
  const recall = (id) => ask(`results/${id}/facts`, { signal });
  try {
    const whenGone = (/** @type {Error} */ error) => (error instanceof Refusal ? search() : Promise.reject(error));
    const outcome = await (step ? recall(step.id).catch(whenGone) : search());
    const { id, gain, isProved } = outcome;
    record({ id, gain, isProved });
    Object.assign(run, { isRunning: false, outcome });
    hear(outcome);
    run.verdict = await ask(`results/${id}/verdict`, { signal });
  } catch (error) {
    if (!signal.aborted) endRun();
    throw error;
  }
}
