// The answer: the ratio, and the layout beside the standard.

#import "common.typ": *
#import "keyboards.typ": chip, heat-map, heat-scale

#let (answer, run, heat_maps: maps) = facts

#let grips = grid(
  columns: 5, column-gutter: (14pt, 4pt, 4pt, 14pt), row-gutter: 6.5pt,
  ..answer.grips.map(grip => (
    strong(words.term-names.at(grip.name)), text(fill: muted, num(grip.before)), onward,
    words.press-time(strong(num(grip.after))), num(grip.change),
  )).flatten(),
)

#heading(words.title)
#v(3pt)
#panel(grid(
  columns: (auto, 1fr), column-gutter: 16pt, align: horizon,
  text(size: 38pt, weight: "bold", fill: accent, num(answer.known_ratio)),
  [#set par(spacing: 0.9em); #text(size: 12pt, words.meaning(answer)) #parbreak() #words.verdict(answer, run) #parbreak() #if phone { grips } else { words.time(answer.time, answer.known) }],
))

#v(3pt)
#listing(words.basis(answer))

#words.caveat
#if answer.classic [ \ #words.use-full]
#if answer.left_out != () [ \ #words.left-out(answer.left_out.map(chip).join[ ])]
#if answer.short [ \ #words.short-text]
#if run != none and run.moves != () [ \ #words.few-moves(run)]
#if facts.advice != none [ #parbreak() #words.advice(facts.advice)]

#let known = if answer.known == none { words.standard } else { name(answer.known) }
#let changes(title, paint, rows) = stack(
  spacing: 6pt, text(weight: "bold", fill: paint, title),
  if rows == () { note(words.no-change) } else {
    grid(
      columns: (1fr, auto, auto, auto), column-gutter: 4pt, row-gutter: 6.5pt, align: (start, right, center, right),
      ..rows.map(row => (
        words.metric-names.at(row.name), text(fill: muted, num(row.before)), onward, strong(num(row.after)),
      )).flatten(),
    )
  },
)
#let (held_out, known_genre_range: genres) = facts.robustness
#let highlights = {
  if held_out != none and not held_out.start_may_have_seen { ((held_out.known_ratio, words.held-out-highlight),) }
  if genres != none { ((genres.last(), words.genre-highlight),) }
}
#block(above: 12pt, stroke: (y: hairline), inset: (y: 9pt), {
  grid(
    columns: (1fr, 1fr), column-gutter: 36pt,
    changes(words.better(known), accent, facts.tradeoffs.better),
    changes(words.worse(known), caution, facts.tradeoffs.worse),
  )
  if highlights != none {
    block(above: 12pt, grid(
      columns: (auto, 1fr) * highlights.len(), column-gutter: 7pt, align: start + horizon,
      ..highlights.map(((value, meaning)) => (text(size: 12pt, weight: "bold", fill: accent, num(value)), note(meaning))).flatten(),
    ))
  }
})

#for side in ("new", "known") {
  heading(level: 2, words.layouts(answer).at(side))
  block(width: 100%, height: 1fr, below: 0pt, heat-map(maps.layouts.at(side), maps.scale))
}
#let half-space = maps.layouts.values().flatten().any(key => "ZWNJ" in (key.plain, key.shift))
#block(above: 8pt, grid(
  columns: (1fr, auto), column-gutter: 14pt, align: horizon, note(words.heat-note(half-space)), heat-scale(maps.scale),
))
