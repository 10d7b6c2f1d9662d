// One figure over the days, against the first timing.

import { formatNumber, isolate } from "./common/language.js";

const CHART = { width: 320, height: 104, left: 40, right: 12, top: 10, bottom: 24 };

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: (Node | string)[]) => Element} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The scale runs from `low` to `high`, and a dashed line lies at `mark`.
 * @type {(points: { value: number, date: string, title: string }[], mark: number | null, scale: number[]) => Element}
 */
export function drawChart(points, mark, [low, high]) {
  const { width, height, left, right, top, bottom } = CHART;
  /** @param {number} index */
  const x = (index) => left + ((index + 0.5) / points.length) * (width - left - right);
  /** @param {number} value */
  const y = (value) => top + ((high - value) / (high - low)) * (height - top - bottom);
  /** @type {(value: number, kind: string) => Element} */
  const rule = (value, kind) => shape("line", { class: kind, x1: left, x2: width - right, y1: y(value), y2: y(value) });
  const scale = [low, high].flatMap((value) => [
    rule(value, "grid"),
    shape("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, formatNumber(value)),
  ]);
  /** @type {(date: string, at: number, anchor: string) => Element} */
  const caption = (date, at, anchor) => shape("text", { x: at, y: height - 5, "text-anchor": anchor }, isolate(date));
  const [first, last] = [points[0].date, points[points.length - 1].date];
  const dates =
    first === last
      ? [caption(first, (left + width - right) / 2, "middle")]
      : [caption(first, left, "start"), caption(last, width - right, "end")];
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    ...scale,
    ...dates,
    ...(mark === null ? [] : [rule(mark, "first")]),
    shape("polyline", { points: points.map(({ value }, index) => `${x(index)},${y(value)}`).join(" ") }),
    ...points.map(({ value, title }, index) =>
      shape("circle", { cx: x(index), cy: y(value), r: points.length > 30 ? 2 : 3.5 }, shape("title", {}, title)),
    ),
  );
}
