// The answer: the ratio, and the layout beside the standard.

#import "common.typ": *
#import "keyboards.typ": heat-map, heat-scale

#let (answer, run, heat_maps: maps) = facts

#heading(words.title)
#v(3pt)
#panel(grid(
  columns: (auto, 1fr), column-gutter: 16pt, align: horizon,
  text(size: 38pt, weight: "bold", fill: accent, num(answer.ratio)),
  [#text(size: 12pt, words.meaning(answer)) #parbreak() #words.verdict(run)],
))

#v(3pt)
#listing(words.basis(answer))

#words.caveat
#if answer.classic [ \ #words.use-full]
#if answer.short [ \ #words.short-text]
#if run != none and run.moves != () [ \ #words.few-moves(run)]

#let highlights = words.highlights(facts.reasons.metrics, facts.robustness)
#block(above: 14pt, stroke: (y: hairline), inset: (y: 9pt), grid(
  columns: (1fr,) * highlights.len(), column-gutter: 12pt, row-gutter: 7pt,
  ..highlights.map(((value, _)) => text(size: 15pt, weight: "bold", fill: accent, value)),
  ..highlights.map(((_, meaning)) => note(meaning)),
))

#for side in ("new", "standard") {
  heading(level: 2, words.layouts(answer).at(side))
  block(width: 100%, height: 1fr, below: 0pt, heat-map(maps.layouts.at(side), maps.scale))
}
#block(above: 8pt, grid(
  columns: (1fr, auto), column-gutter: 14pt, align: horizon, note(words.heat-note), heat-scale(maps.scale),
))
