// The card that shows how each key and each day has gone.

import { accuracyOf, speedOf } from "./attempt.js";
import { drawChart } from "./chart.js";
import { charChip, keyChips, nameOf } from "./chips.js";
import { byId, byIdAs, element } from "./common/dom.js";
import { formatNumber, language, say } from "./common/language.js";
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
const percent = (share) => say("percent", { number: formatNumber(Math.floor(100 * share + 1e-9)) });

/** @param {Figures} figures */
export const summaryOf = (figures) =>
  say("figures", { speed: formatNumber(speedOf(figures)), right: percent(accuracyOf(figures)) });

/**
 * In tenths, so that today's rows add up to today's total.
 * @param {Figures} figures
 */
const minutesOf = ({ ms }) => Math.round(ms / 6000) / 10;

/** @param {string} date */
const dateName = (date) => new Date(`${date}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" });

/** @param {Day} day */
const dayName = ({ date, lesson }) => dateName(date) + say("comma") + lessonName(lesson);

/** @type {(head: Node | string, ...cells: (Node | string)[]) => HTMLElement} */
const tableRow = (head, ...cells) =>
  element("tr", {}, element("th", { scope: "row" }, head), ...cells.map((cell) => element("td", {}, cell)));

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
    right: percent(GOAL.accuracy),
  });
}

/** @type {(progress: Progress, lesson: Lesson) => void} */
function showKeys(progress, lesson) {
  const keys = [...lesson.strokes.keys()].filter((char) => char !== " ").map((char) => progress.of(char, lesson));
  const tiles = keys
    .filter(({ char }) => lesson.fresh.includes(char))
    .map((key) => {
      const caption = element("span", { className: "quiet" }, key.learnt === 1 ? say("learnt") : percent(key.learnt));
      const keysPressed = element("span", { className: "quiet" }, keyChips(placeIn(key.char, lesson)));
      return element("li", {}, charChip(key.char), keysPressed, bar(key), caption);
    });
  byId("fresh").hidden = !tiles.length;
  byId("fresh-keys").replaceChildren(...tiles);

  const rows = keys
    .filter((key) => key.presses)
    .sort((a, b) => a.pace - b.pace)
    .map((key) => {
      const speed = key.speed ? formatNumber(key.speed) : "";
      return tableRow(charChip(key.char), formatNumber(key.presses), speed, percent(key.accuracy), bar(key));
    });
  byId("all-keys").hidden = !rows.length;
  byId("key-rows").replaceChildren(...rows);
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
  const against = timing ? ` ${say("againstTiming", { share: percent(speedOf(latest) / speedOf(timing)) })}` : "";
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
  const rows = days.map((day) =>
    tableRow(dayName(day), formatNumber(minutesOf(day), 1), formatNumber(speedOf(day)), percent(accuracyOf(day))),
  );
  byId("day-rows").replaceChildren(...rows.reverse());
}
