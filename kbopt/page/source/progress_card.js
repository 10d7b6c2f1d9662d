// The card that shows how each key and each day has gone, and the buttons that save, load and erase that.

const DAILY_MINUTES = 15;
const MAX_PROGRESS_BYTES = 4 * 2 ** 20;

function lessonName(id) {
  const [kind, number] = id.split("-");
  return say(kind, { number: formatNumber(Number(number ?? 0)) });
}

// Rounded down, so that 100% is never shown after a slip.
const percent = (share) => say("percent", { number: formatNumber(Math.floor(100 * share + 1e-9)) });
const summaryOf = (figures) => say("figures", { speed: formatNumber(speedOf(figures)), right: percent(accuracyOf(figures)) });
const dateName = (date) => new Date(`${date}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" });

const tableRow = (head, ...cells) =>
  element("tr", {}, element("th", { scope: "row" }, head), ...cells.map((cell) => element("td", {}, cell)));

function showProgress(progress, lesson) {
  const { timing, data } = progress;
  showKeys(progress, lesson);
  showDays(data.days, timing, lesson);
  byId("first-timing").textContent = timing ? say("firstTiming", { figures: summaryOf(timing) }) : say("noTiming");
  byId("goal").textContent = say("goal", {
    presses: formatNumber(GOAL.presses),
    speed: formatNumber(progress.goalSpeed),
    right: percent(GOAL.accuracy),
  });
  byId("kept").textContent = say(progress.isKept ? "kept" : "notKept");
  byId("kept").classList.toggle("notice", !progress.isKept);
}

function showKeys(progress, lesson) {
  const keys = [...lesson.strokes.keys()].filter((char) => char !== " ").map((char) => ({ char, ...progress.of(char, lesson) }));
  const bar = ({ char, learnt }) => element("progress", { value: learnt, ariaLabel: labelOf(char) });
  const tile = (key) => {
    const caption = key.learnt === 1 ? say("learnt") : percent(key.learnt);
    const keysPressed = element("span", { className: "quiet" }, keyCaps(lesson.strokes.get(key.char)));
    return element("li", {}, charChip(key.char), keysPressed, bar(key), element("span", { className: "quiet" }, caption));
  };
  const fresh = keys.filter(({ char }) => lesson.fresh.includes(char));
  byId("fresh").hidden = !fresh.length;
  byId("fresh-keys").replaceChildren(...fresh.map(tile));

  const pressed = keys.filter((key) => key.presses).sort((a, b) => a.pace - b.pace);
  const row = (key) =>
    tableRow(charChip(key.char), formatNumber(key.presses), key.speed ? formatNumber(key.speed) : "", percent(key.accuracy), bar(key));
  byId("all-keys").hidden = !pressed.length;
  byId("key-rows").replaceChildren(...pressed.map(row));
}

function showDays(days, timing, lesson) {
  byId("days").hidden = !days.length;
  const todays = days.filter(({ date }) => date === today()).reduce(addFigures, NO_FIGURES);
  const minutes = todays.ms / 60_000;
  byId("today").textContent = say("today", { minutes: formatNumber(Math.ceil(minutes)), goal: formatNumber(DAILY_MINUTES) });
  byId("today-bar").value = minutes / DAILY_MINUTES;
  if (!days.length) return;

  const latest = days.findLast((day) => day.date === today() && day.lesson === lesson.id) ?? days.at(-1);
  const against = timing ? ` ${say("againstTiming", { share: percent(speedOf(latest) / speedOf(timing)) })}` : "";
  byId("latest").textContent = `${dayName(latest)}: ${summaryOf(latest)}.${against}`;

  const chart = (id, valueOf, scaleOf) => {
    const points = days.map((day) => ({ value: valueOf(day), date: dateName(day.date), title: `${dayName(day)}: ${summaryOf(day)}` }));
    const mark = timing && valueOf(timing);
    byId(id).replaceChildren(drawChart(points, mark, scaleOf([...points.map(({ value }) => value), mark ?? points[0].value])));
  };
  chart("speed-chart", speedOf, (values) => [0, 50 * Math.floor(Math.max(...values) / 50 + 1)]);
  chart("accuracy-chart", (day) => 100 * accuracyOf(day), (values) => [10 * Math.floor(Math.min(...values, 90) / 10), 100]);
  byId("chart-help").hidden = !timing;
  const row = (day) => tableRow(dayName(day), formatNumber(day.ms / 60_000), formatNumber(speedOf(day)), percent(accuracyOf(day)));
  byId("day-rows").replaceChildren(...days.map(row).reverse());
}

const dayName = ({ date, lesson }) => dateName(date) + say("comma") + lessonName(lesson);

/** `onReplaced` runs when other progress, or none, has taken the place of this. */
function offerProgressFile(progress, onReplaced) {
  const tell = (name) => (byId("progress-status").textContent = say(name));
  byId("save-progress").addEventListener("click", () => {
    download(`kbopt-progress-${today()}.json`, JSON.stringify(progress.data, null, 1));
    tell("progressSaved");
  });
  byId("load-progress").addEventListener("click", () => byId("progress-file").click());
  byId("progress-file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    const text = await file.slice(0, MAX_PROGRESS_BYTES).text().catch(() => "");
    target.value = "";
    let data;
    try {
      data = parseProgress(text);
    } catch ({ message }) {
      return tell(message);
    }
    if (Object.keys(progress.data.keys).length && !confirm(say("replaceProgress"))) return;
    progress.replace(data);
    onReplaced();
    tell("progressLoaded");
  });
  byId("erase-progress").addEventListener("click", () => {
    if (!confirm(say("eraseProgress"))) return;
    progress.erase();
    onReplaced();
    tell("progressErased");
  });
}
