// The user's choices and the steps that can be undone. They belong to this tab, and outlast a reload.

import { withStorage } from "../../page/source/common/dom.js";
import { ask } from "./server.js";

/** @import { Choices, Device, Job, Step, Work } from "./types.js" */

const ITEM = `kbopt-app${location.pathname}`;
const STEPS_KEPT = 200;

/** @type {Choices} */
export const choices = await ask("choices");

/**
 * The choices that mean nothing on the other device.
 * @param {Device} device
 */
export function defaultsFor(device) {
  return {
    ...choices.devices[device].defaults,
    pins: {},
    keyboard: null,
    pair_table: null,
    weights: {},
    max_loads: {},
  };
}

/** @type {Work} */
export const work = JSON.parse(withStorage((storage) => storage.getItem(ITEM), "sessionStorage") ?? "null") ?? {
  job: { text: choices.texts[0], senders: [], keep_latin: true, time_limit: choices.timeLimit, ...defaultsFor("desk") },
  device: "desk",
  steps: [],
  files: {},
  taking: { published: false, stage: null },
};

/** Its "change" event follows every change of the job. */
export const changes = new EventTarget();

export const offered = () => choices.devices[work.device];

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The step that holds the result of the job as it stands, if that has been run. */
export const currentStep = () => work.steps.slice(-1).find(({ job }) => same(job, work.job));

export const canUndo = () => work.steps.length > (currentStep() ? 1 : 0);

/** @param {Partial<Job>} fields */
export function change(fields, device = work.device) {
  Object.assign(work, { job: { ...work.job, ...fields }, device });
  store();
  changes.dispatchEvent(new Event("change"));
}

/** @param {Omit<Step, "job" | "device">} found */
export function record(found) {
  if (currentStep()) work.steps.pop();
  work.steps = [...work.steps, { ...found, job: work.job, device: work.device }].slice(-STEPS_KEPT);
  store();
}

export function undo() {
  if (!canUndo()) return;
  if (currentStep()) work.steps.pop();
  const { job, device } = work.steps[work.steps.length - 1];
  change(job, device);
}

function store() {
  withStorage((storage) => storage.setItem(ITEM, JSON.stringify(work)), "sessionStorage");
}
