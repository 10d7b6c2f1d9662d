// A plan: an overview, then a sheet for each stage.

#import "common.typ": *
#import "keyboards.typ": chip, sheet-keyboard

#let (answer, stages) = (facts.answer, facts.stages)
#let total = num(str(stages.len()))
#let command(string) = latin(raw(string))

#let say = if persian {(
  title: [از #name(answer.start) به #name(answer.layout)، مرحله به مرحله],
  method: [
    هر مرحله یک صفحه‌کلید کامل است و می‌توانید آن را کنار مرحله‌های دیگر نصب کنید. در هر مرحله بمانید تا کلیدهای تازه‌اش
    دستتان بیاید. در پوشهٔ مرحله‌ها، #command("kbopt try .") صفحهٔ تمرین را می‌سازد و
    #command("kbopt install stage-1.toml") مرحلهٔ نخست را نصب می‌کند.
  ],
  columns: ([مرحله], [جای تازه، با حرف لاتین کلید], [نسبت هزینه], [بهرهٔ به‌دست‌آمده]),
  start: [آغاز],
  basis: [
    نسبت‌ها هزینهٔ هر مرحله را با چیدمان استاندارد می‌سنجند، با مدل #name(answer.model) و متن #name(answer.corpus).
    هزینه برآوردی از زحمت تایپ است، نه سرعتِ اندازه‌گیری‌شده.
  ],
  waits: [ستاره یعنی این جا موقت است و نویسه در یکی از مرحله‌های بعد دوباره جابه‌جا می‌شود.],
  setback: [مرحله‌ای که هزینه را بالا می‌برد، راه را برای مرحله‌های بعد باز می‌کند؛ لازم نیست زیاد در آن بمانید.],
  half-space: [Space کلید فاصله است و ZWNJ نیم‌فاصله.],
  stage: number => [مرحلهٔ #num(number) از #total],
  moves: [کلیدهای تازه],
  relocations: [در لایه‌های دیگر],
)} else {(
  title: [From #name(answer.start) to #name(answer.layout), in stages],
  method: [
    Each stage is a whole keyboard, and installs beside the others. Stay on one until its new keys come by themselves.
    In the plan's folder, #command("kbopt try .") writes the tutor, and #command("kbopt install stage-1.toml")
    installs the first stage.
  ],
  columns: ([Stage], [New places, by QWERTY cap], [Cost ratio], [Share of the gain]),
  start: [Start],
  basis: [
    A ratio compares a stage's cost with the standard layout's, under the model #name(answer.model) and on the text
    #name(answer.corpus). The cost is a model of effort, not a measured speed.
  ],
  waits: [A star marks a place where a character only waits: a later stage moves it again.],
  setback: [A stage that raises the cost clears the way for later ones, so there is no need to stay long on it.],
  half-space: none,
  stage: number => [Stage #number of #total],
  moves: [New keys],
  relocations: [On the other levels],
)}

#let cap(name) = box(fill: luma(236), radius: 1.5pt, inset: (x: 3pt), outset: (y: 2.5pt), name)
#let arrival(change) = [#strong(cap(change.new))#if change.waits [\*]]
#let journey(change) = [#if change.old != none { text(fill: muted)[#cap(change.old) → ] }#arrival(change)]
#let entry(change, where, size) = box[#chip(change.char, size: size)#h(4pt)#latin(where(change))]
#let any-waits(changes) = changes.any(change => change.waits)

#let entries(title, changes, width, size) = if changes != () {
  block(above: 13pt, below: 6pt, text(weight: "bold", fill: accent, title))
  set text(size: 0.5 * size)
  let cells = changes.map(change => entry(change, journey, size))
  layout(room => {
    let widest = calc.max(width, ..cells.map(cell => measure(cell).width + 2mm))
    grid(columns: (1fr,) * calc.max(1, calc.floor(room.width / widest)), row-gutter: 3pt, ..cells)
  })
}

#let gain(stage) = {
  let whole = answer.start_ratio.value - stages.last().ratio.value
  let share = if whole > 0 { (answer.start_ratio.value - stage.ratio.value) / whole } else { 0 }
  box(width: 100%, height: 7pt, fill: tint, align(start, rect(
    width: calc.clamp(share, 0, 1) * 100%, height: 100%, fill: accent,
  )))
}

// Without a date, the same plan gives the same bytes.
#set document(title: answer.start + " → " + answer.layout, date: none)
#show: base
#set page(paper: "a4", flipped: true, margin: (x: 15mm, y: 14mm))
#show heading: set text(size: 17pt)
#show heading: set block(below: 14pt)

#heading(say.title)
#say.method
#table(
  columns: (auto, 1fr, auto, 45mm), stroke: (x, y) => (bottom: hairline), inset: (x: 7pt, y: 6pt), align: start + horizon,
  table.header(..say.columns.map(note)),
  say.start, [], num(answer.start_ratio), [],
  ..stages.map(stage => (
    num(stage.number),
    stage.moves.map(move => entry(move, arrival, 19pt)).join([#h(13pt) ]),
    num(stage.ratio),
    gain(stage),
  )).flatten(),
)
#let ratios = (answer.start_ratio, ..stages.map(stage => stage.ratio)).map(ratio => ratio.value)
#let has-setback = ratios.last() < ratios.first() and ratios.windows(2).any(((before, after)) => after > before)
#note[#if stages.any(stage => any-waits(stage.moves)) { say.waits } #if has-setback { say.setback } #say.basis]

#for stage in stages {
  pagebreak()
  block(below: 26pt, grid(
    columns: (auto, 1fr), column-gutter: 20pt, align: (start + bottom, end + bottom),
    heading((say.stage)(stage.number)), name(stage.name),
  ))
  let height = if stage.moves.len() + stage.relocations.len() > 24 { 74mm } else { 90mm }
  block(width: 100%, height: height, below: 12pt, sheet-keyboard(stage.keys, stage.marked, words.fingers))
  note[#words.sheet-note(stage.marked != ()) #say.half-space #if any-waits(stage.moves + stage.relocations) { say.waits }]
  entries(say.moves, stage.moves, 50mm, 22pt)
  entries(say.relocations, stage.relocations, 44mm, 15pt)
}
