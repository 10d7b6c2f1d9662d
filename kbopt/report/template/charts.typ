// The plots. Like the keyboards, they run from left to right in every language.

#import "style.typ": *
#import "keyboards.typ": centred

#let sides = ("standard", "new")

#let largest(rows) = calc.max(1e-12, ..rows.map(row => sides.map(side => row.at(side).value)).flatten())

#let bar(value, most, paint, height: 4pt) = align(left, rect(
  width: 100% * calc.max(0, value) / most, height: height, fill: paint,
))

// The standard's bar above the layout's.
#let bars(row, most) = stack(spacing: 1pt, ..sides.map(side => bar(row.at(side).value, most, paints.at(side))))

#let swatch(paint, body) = box[#box(width: 12pt, height: 5pt, baseline: -0.5pt, fill: paint) #body]

// A pair of columns for each row, under their values in percent.
#let columns-chart(rows, label, height: 38pt) = {
  set text(dir: ltr, size: 7.5pt)
  let most = largest(rows)
  let column(share, paint) = stack(
    spacing: 2pt, num(share.text.trim("%")), rect(width: 100%, height: height * share.value / most, fill: paint),
  )
  grid(
    columns: (1fr,) * rows.len(), rows: (height + 9pt, auto), align: center + bottom, inset: (x: 2.5pt),
    ..rows.map(row => grid(columns: (19pt, 19pt), column-gutter: 1pt, ..sides.map(side => {
      column(row.at(side), paints.at(side))
    }))),
    grid.hline(stroke: hairline),
    ..rows.map(row => pad(top: 4pt, x: -4pt, text(size: 8pt, label(row.name)))),
  )
}

#let along(axis, value) = (value - axis.first().value) / (axis.last().value - axis.first().value)

#let pens = (
  mean: (paint: luma(150), thickness: 1.2pt, join: "round"),
  elite: (paint: rgb("#c2600a"), thickness: 1.5pt, dash: "densely-dashed", join: "round"),
  best: (paint: accent, thickness: 1.4pt, join: "round"),
  standard: (paint: ink, thickness: 0.7pt),
  bound: (paint: ink, thickness: 0.9pt, dash: "dotted"),
)

#let markers = (
  dot: circle(radius: 3pt, fill: accent),
  ring: circle(radius: 2.6pt, fill: white, stroke: 1pt + accent),
)

#let (strip-width, strip-height) = (80mm, 17pt)
#let strip-x(axis, ratio) = 14pt + (strip-width - 28pt) * along(axis, ratio)

// One row of a dot plot: a line between two ratios and a marker on some, over rules at 1 and at the headline ratio.
#let strip(axis, headline, span, marks) = block(width: strip-width, height: strip-height, {
  let x(ratio) = strip-x(axis, ratio)
  let rule(ratio, pen) = place(top + left, line(start: (x(ratio), 0pt), end: (x(ratio), strip-height), stroke: pen))
  for tick in axis { rule(tick.value, 0.4pt + luma(225)) }
  rule(1, pens.standard)
  rule(headline, pens.bound)
  if span.len() == 2 {
    let (start, end) = span.map(ratio => (x(ratio), strip-height / 2))
    place(top + left, line(start: start, end: end, stroke: 2.5pt + rgb("#7db2dc")))
  }
  for (ratio, marker) in marks { centred(x(ratio), strip-height / 2, markers.at(marker)) }
})

#let strip-scale(axis) = block(width: strip-width, height: 13pt, for tick in axis {
  centred(strip-x(axis, tick.value), 6pt, text(size: 7.5pt, fill: muted, num(tick)))
})

#let pen-sample(pen, body) = box[#box(baseline: -0.3em, line(length: 20pt, stroke: pen)) #body]

#let curves-chart(curves, words, height: 76mm) = block(breakable: false, layout(room => {
  set text(size: 8pt)
  let shows-standard = curves.y_axis.first().value <= 1 and 1 <= curves.y_axis.last().value
  let (margin, width) = (44pt, room.width - 54pt)
  let x(generation) = margin + width * along(curves.x_axis, generation)
  let y(ratio) = height * (1 - along(curves.y_axis, ratio))
  let level(ratio, pen) = place(top + left, line(start: (margin, y(ratio)), end: (margin + width, y(ratio)), stroke: pen))

  block(width: 100%, height: height + 26pt, {
    for tick in curves.y_axis {
      level(tick.value, 0.4pt + luma(225))
      centred(26pt, y(tick.value), num(tick))
    }
    centred(4pt, height / 2, rotate(-90deg, reflow: false, box(width: 100pt, words.ratio)))
    for tick in curves.x_axis { centred(x(tick.value), height + 9pt, num(tick)) }
    centred(margin + width / 2, height + 22pt, words.generation)
    if shows-standard { level(1, pens.standard) }
    level(curves.bound, pens.bound)
    for (series, ratios) in curves.lines {
      let points = ratios.map(((generation, ratio)) => (x(generation), y(ratio)))
      if points.len() == 1 {
        centred(..points.first(), circle(radius: 2pt, fill: pens.at(series).paint))
      } else if points.len() > 1 {
        place(top + left, curve(stroke: pens.at(series), curve.move(points.first()), ..points.slice(1).map(curve.line)))
      }
    }
  })
  let drawn = pens.pairs().filter(((series, _)) => series != "standard" or shows-standard)
  align(center, drawn.map(((series, pen)) => pen-sample(pen, words.at(series))).join(h(1.6em)))
}))
