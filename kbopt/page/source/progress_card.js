// The card that shows how each key and each day has gone.

import { accuracyOf, speedOf } from "./attempt.js";
import { drawChart } from "./chart.js";
import { charChip, keyChips, nameOf } from "./chips.js";
import { fillTable } from "./common/controls.js";
import { byId, byIdAs, element } from "./common/dom.js";
import { formatNumber, language, percent, say } from "./common/language.js";
import { sum } from "./numbers.js";
import { GOAL, placeIn, today } from "./progress.js";

/** @import { Progress } from "./progress.js" */
/** @import { Day, Figures, Lesson } from "./types.js" */

const DAILY_MINUTES = 15;

/** @param {string} id */
export function lessonName(id) {
  const [kind, number] = id.split("-");
  return say(kind, { number: formatNumber(Number(number ?? 0)) });
}

/**
 * Rounded down, so that 100% is never shown after a slip.
 * @param {number} share
 */
const wholePercent = (share) => percent(Math.floor(100 * share + 1e-9) / 100, 0);

/** @param {Figures} figures */
export const summaryOf = (figures) =>
  say("figures", { speed: formatNumber(speedOf(figures)), right: wholePercent(accuracyOf(figures)) });

/**
 * In tenths, so that today's rows add up to today's total.
 * @param {Figures} figures
 */
const minutesOf = ({ ms }) => Math.round(ms / 6000) / 10;

/** @param {string} date */
const dateName = (date) => new Date(`${date}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" });

/** @param {Day} day */
const dayName = ({ date, lesson }) => dateName(date) + say("comma") + lessonName(lesson);

/** @param {Node | string} content */
const quiet = (content) => element("span", { className: "quiet" }, content);

/** @param {{ char: string, learnt: number }} key */
const bar = ({ char, learnt }) => element("progress", { value: learnt, ariaLabel: nameOf(char) });

/** @type {(progress: Progress, lesson: Lesson) => void} */
export function showProgress(progress, lesson) {
  const { timing, data } = progress;
  showKeys(progress, lesson);
  showDays(data.days, timing, lesson);
  byId("first-timing").textContent = timing ? say("firstTiming", { figures: summaryOf(timing) }) : say("noTiming");
  byId("goal").textContent = say("goal", {
    presses: formatNumber(GOAL.presses),
    speed: formatNumber(progress.goalSpeed),
    right: wholePercent(GOAL.accuracy),
  });
}

/** @type {(progress: Progress, lesson: Lesson) => void} */
function showKeys(progress, lesson) {
  const keys = [...lesson.strokes.keys()].filter((char) => char !== " ").map((char) => progress.of(char, lesson));
  const tiles = keys
    .filter(({ char }) => lesson.fresh.includes(char))
    .map((key) => {
      const caption = key.learnt === 1 ? say("learnt") : wholePercent(key.learnt);
      return element(
        "li",
        {},
        charChip(key.char),
        quiet(keyChips(placeIn(key.char, lesson))),
        bar(key),
        quiet(caption),
      );
    });
  byId("fresh").hidden = !tiles.length;
  byId("fresh-keys").replaceChildren(...tiles);

  const rows = keys
    .filter((key) => key.presses)
    .sort((a, b) => a.pace - b.pace)
    .map((key) => {
      const speed = key.speed ? formatNumber(key.speed) : "";
      return [charChip(key.char), formatNumber(key.presses), speed, wholePercent(key.accuracy), bar(key)];
    });
  byId("all-keys").hidden = !rows.length;
  fillTable("key-table", [say("key"), say("presses"), say("speed"), say("accuracy"), say("progress")], rows);
}

/** @type {(days: Day[], timing: Figures | null, lesson: Lesson) => void} */
function showDays(days, timing, lesson) {
  const todays = days.filter(({ date }) => date === today());
  const latest = todays.findLast((day) => day.lesson === lesson.id) ?? days.at(-1);
  byId("days").hidden = !latest;
  if (!latest) return;

  const minutes = sum(todays.map(minutesOf));
  byId("today").textContent = say("today", { minutes: formatNumber(minutes, 1), goal: formatNumber(DAILY_MINUTES) });
  byIdAs("today-bar", HTMLProgressElement).value = minutes / DAILY_MINUTES;
  const against = timing ? ` ${say("againstTiming", { share: wholePercent(speedOf(latest) / speedOf(timing)) })}` : "";
  byId("latest").textContent = `${dayName(latest)}: ${summaryOf(latest)}.${against}`;

  /** @type {(id: string, figureOf: (figures: Figures) => number, scaleOf: (values: number[]) => number[]) => void} */
  const chart = (id, figureOf, scaleOf) => {
    const points = days.map((day) => ({
      value: figureOf(day),
      date: dateName(day.date),
      title: `${dayName(day)}: ${summaryOf(day)}`,
    }));
    const scale = scaleOf([...days, timing ?? latest].map(figureOf));
    byId(id).replaceChildren(drawChart(points, timing && figureOf(timing), scale));
  };
  chart("speed-chart", speedOf, (values) => [0, 50 * Math.floor(Math.max(...values) / 50 + 1)]);
  chart(
    "accuracy-chart",
    (day) => 100 * accuracyOf(day),
    (values) => [10 * Math.floor(Math.min(...values, 90) / 10), 100],
  );
  byId("chart-help").hidden = !timing;
  /** @param {Day} day */
  const figures = (day) => [formatNumber(minutesOf(day), 1), formatNumber(speedOf(day)), wholePercent(accuracyOf(day))];
  const rows = days.toReversed().map((day) => [dayName(day), ...figures(day)]);
  fillTable("day-table", [say("day"), say("minutes"), say("speed"), say("accuracy")], rows);
}
