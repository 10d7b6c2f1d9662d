// Whether it holds: four tests, drawn on one scale.

#import "common.typ": *
#import "charts.typ": markers, pen-sample, pens, strip, strip-scale
#import "keyboards.typ": chip

#let (answer, run, robustness: tests) = facts
#let plotted = strip.with(tests.axis, answer.ratio.value)

#let plot(rows, head: ([], [])) = block(above: 9pt, breakable: false, table(
  columns: (1fr, 16mm, 16mm, auto), inset: 0pt, align: (start + horizon, center + horizon, center + horizon, horizon),
  [], ..head.map(note), strip-scale(tests.axis),
  ..rows.flatten(),
))

// A ratio, as its distance from the standard; or the reason why there is none.
#let ratio-row(label, detail, row) = (
  table.cell(colspan: 2, grid(columns: (26mm, 1fr), align: start + horizon, label, note(detail))),
) + if row.ratio == none {
  (table.cell(colspan: 2, align: start + horizon, inset: (y: 4pt), note(words.no-ratio(row.missing.map(chip)))),)
} else {
  (strong(num(row.ratio)), plotted((1, row.ratio.value), ((row.ratio.value, "dot"),)))
}

#let weight-row(row) = {
  let marks = ((row.halved, "ring"), (row.doubled, "dot")).filter(((ratio, _)) => ratio != none)
  (
    words.term-names.at(row.name, default: row.name),
    ..(row.halved, row.doubled).map(ratio => if ratio == none [–] else { num(ratio) }),
    plotted(marks.map(((ratio, _)) => ratio.value), marks.map(((ratio, marker)) => (ratio.value, marker))),
  )
}

#show heading.where(level: 2): set block(above: 22pt)

#opening(words.holds, [
  #pen-sample(pens.bound, words.headline(answer)) #h(1.4em) #pen-sample(pens.standard, words.sides.standard)
]) <robustness>

== #words.held-out
#if tests.held_out == none { words.no-held-out(run) } else {
  words.held-out-note(tests.held_out)
  plot(words.parts.pairs().map(((part, label)) => {
    ratio-row(label, words.letters(tests.held_out.at(part).letters), tests.held_out.at(part))
  }))
}

#if tests.genres != () [
  == #words.genres
  #words.genres-note(tests.genre_range)
  #plot(tests.genres.map(genre => ratio-row(words.genre-name(genre.name), if genre.searched { words.searched }, genre)))
]

#if tests.models != () [
  == #words.models(tests.models.len())
  #words.models-note
  #plot(tests.models.map(model => ratio-row(name(model.name), words.model-notes.at(model.name, default: none), model)))
]

== #words.weights
#words.weights-note(tests.weight_range, tests.joint_weight_range)
#plot(tests.weights.map(weight-row), head: ([#box(markers.ring) #words.halved], [#box(markers.dot) #words.doubled]))
