// The drawings. They place by left and right, never by start and end, so no language mirrors them.

#import "style.typ": *

#let centred(x, y, body) = place(top + left, dx: x - 50pt, dy: y - 20pt, box(
  width: 100pt, height: 40pt, align(center + horizon, body),
))

// Shrinks a name such as ZWNJ, or a word, to the room that it has.
#let fitted(string, size, room) = context {
  let size = if string.match(regex("^[A-Z]{2}|^U\+|^Space")) != none { calc.min(size, 0.3 * room) } else { size }
  let width = measure(symbol(string, size: size)).width
  symbol(string, size: if width > room { size * (room / width) } else { size })
}

#let keycap(key, unit, hottest) = {
  let warmth = calc.min(key.load / hottest, 1)
  let (width, height) = ((key.width - 0.06) * unit, 0.94 * unit)
  let edge = 0.07 * unit
  set text(size: 0.165 * unit, fill: if warmth > 0.68 { white } else { ink })
  box(
    width: width, height: height, radius: 0.09 * unit, fill: heat.sample(warmth * 100%),
    stroke: if key.home { 1.3pt + ink } else { hairline },
    {
      place(top + left, dx: edge, dy: edge, key.cap)
      place(bottom + right, dx: -0.7 * edge, dy: -edge, key.load_label)
      centred(width - 0.27 * unit, 0.2 * unit, fitted(key.shift, 0.25 * unit, 0.44 * unit))
      if key.plain != key.cap or key.width == 1 {
        centred(width / 2 - 0.13 * unit, 0.52 * unit, fitted(key.plain, 0.4 * unit, 0.56 * unit))
      }
    },
  )
}

#let heat-map(keys, scale, max-height: 64mm) = layout(room => {
  set text(dir: ltr)
  let across = calc.max(..keys.map(key => key.x + key.width))
  let down = calc.max(..keys.map(key => key.y + 1))
  let unit = calc.min(room.width / across, max-height / down)
  block(width: across * unit, height: down * unit, for key in keys {
    place(top + left, dx: key.x * unit, dy: key.y * unit, keycap(key, unit, scale.last()))
  })
})

#let heat-scale(scale, width: 58mm) = block(width: width, height: 18pt, {
  set text(dir: ltr, size: 7pt)
  place(top + left, rect(width: width, height: 7pt, fill: heat, stroke: hairline))
  for tick in scale { centred(width * tick / scale.last(), 14pt, [#tick%]) }
})

#let pens = (
  mean: (paint: luma(150), thickness: 1.1pt, join: "round"),
  elite: (paint: rgb("#c2600a"), thickness: 1.4pt, dash: "densely-dashed", join: "round"),
  best: (paint: accent, thickness: 1.2pt, join: "round"),
  standard: (paint: ink, thickness: 0.6pt, dash: "dash-dotted"),
  bound: (paint: ink, thickness: 0.8pt, dash: "dotted"),
)

#let chart(curves, words, height: 46mm) = block(breakable: false, layout(room => {
  set text(size: 7.5pt)
  let (margin, width) = (24pt, room.width - 36pt)
  let shows-standard = curves.y_ticks.first() <= 1 and 1 <= curves.y_ticks.last()
  let along(ticks, value) = (value - ticks.first()) / (ticks.last() - ticks.first())
  let x(generation) = margin + width * along(curves.x_ticks, generation)
  let y(ratio) = height * (1 - along(curves.y_ticks, ratio))
  let level(ratio, pen) = place(top + left, line(start: (margin, y(ratio)), length: width, stroke: pen))

  block(width: 100%, height: height + 24pt, {
    for tick in curves.y_ticks {
      level(tick, 0.4pt + luma(220))
      centred(10pt, y(tick), [#tick])
    }
    for tick in curves.x_ticks { centred(x(tick), height + 8pt, [#tick]) }
    centred(margin + width / 2, height + 20pt, words.generation)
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
  let entry((series, pen)) = [#box(baseline: -0.3em, line(length: 20pt, stroke: pen)) #words.at(series)]
  let drawn = pens.pairs().filter(((series, _)) => series != "standard" or shows-standard)
  align(center, drawn.map(entry).join(h(1.6em)))
}))
