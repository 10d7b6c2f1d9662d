// One figure over the days, against the first timing.

const CHART = { width: 320, height: 104, left: 40, right: 12, top: 10, bottom: 24 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** `points` have a `value`, a `date` and a `title`. The scale runs from `low` to `high`, and `mark` may be null. */
function drawChart(points, mark, [low, high]) {
  const { width, height, left, right, top, bottom } = CHART;
  const x = (index) => left + ((index + 0.5) / points.length) * (width - left - right);
  const y = (value) => top + ((high - value) / (high - low)) * (height - top - bottom);
  const rule = (value, kind) => shape("line", { class: kind, x1: left, x2: width - right, y1: y(value), y2: y(value) });
  const scale = [low, high].flatMap((value) => [
    rule(value, "grid"),
    shape("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, formatNumber(value)),
  ]);
  const ends = points[0].date === points.at(-1).date ? [[0, (left + width - right) / 2, "middle"]] : [[0, left, "start"], [-1, width - right, "end"]];
  const dates = ends.map(([index, at, anchor]) => shape("text", { x: at, y: height - 5, "text-anchor": anchor }, isolate(points.at(index).date)));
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
