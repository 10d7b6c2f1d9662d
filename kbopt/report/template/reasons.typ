// Why: the terms, the loads, the costliest pairs and the other layouts.

#import "common.typ": *
#import "charts.typ": bar, bars, columns-chart, largest, sides, swatch
#import "keyboards.typ": chip

#let reasons = facts.reasons
#set text(size: 9pt)

// Digits line up on their right in both directions of writing.
#let numbers = right + horizon
#let header(cells) = (table.header(..cells.map(note)), table.hline())

#opening(words.why, sides.map(side => swatch(paints.at(side), words.sides.at(side))).join(h(1.4em)))

== #words.costs
#block(below: 6pt, note(words.formula(
  reasons.terms.slice(0, -1).map(row => box[#num(row.weight) × #words.term-names.at(row.name, default: row.name)]).join(" + "),
  reasons,
)))
#{
  let most = largest(reasons.terms)
  let cells(row) = (
    words.term-names.at(row.name, default: row.name), note(words.terms.at(row.name, default: none)),
    if row.weight != "" { num(row.weight) }, num(row.standard), num(row.new), num(row.change),
  )
  table(
    columns: (auto, auto, auto, auto, auto, auto, 1fr), align: (x, _) => if x < 2 { start + horizon } else { numbers },
    ..header(words.cost-columns + ([],)),
    ..reasons.terms.slice(0, -1).map(row => (cells(row), bars(row, most))).flatten(),
    table.hline(),
    ..cells(reasons.terms.last()).map(strong), bars(reasons.terms.last(), most),
  )
}

== #words.loads
#{
  let fingers = reasons.fingers.slice(0, 4) + reasons.thumbs + reasons.fingers.slice(4)
  let finger-name(name) = words.fingers.at(name.split("_").last().trim("s", at: end))
  let chart(part, rows, label) = grid(
    columns: (17mm, 1fr), align: start + horizon, note(words.load-captions.at(part)), columns-chart(rows, label),
  )
  grid(
    columns: (2fr, 3.6fr), column-gutter: 26pt, row-gutter: 12pt,
    chart("hands", reasons.hands, name => words.hands.at(name)),
    chart("rows", reasons.rows, name => words.rows.at(name)),
    ..if not phone { (grid.cell(colspan: 2, chart("fingers", fingers, finger-name)),) },
  )
}

== #words.pairs
#if reasons.pairs.values().all(rows => rows == ()) { words.no-pairs } else {
  let most = largest(reasons.pairs.values().join())
  let pair(row) = stack(dir: typed-direction, spacing: 1.5pt, chip(row.first), chip(row.second))
  block(sticky: true, below: 6pt, note(words.pairs-note(reasons.terms.any(term => term.name == "skip"))))
  grid(columns: (1fr, 1fr), column-gutter: 18pt, ..sides.map(side => table(
    columns: (auto, auto, auto, 1fr), align: (start + horizon, numbers, numbers, horizon),
    inset: (_, y) => (x: 4pt, y: if y == 0 { 3.4pt } else { 1pt }),
    ..header((words.worst-on.at(side), words.sides.standard, words.sides.new, [])),
    ..reasons.pairs.at(side).map(row => (pair(row), num(row.standard), num(row.new), bars(row, most))).flatten(),
  )))
}

== #words.rivals
#block(breakable: false, {
  let most = calc.max(..reasons.rivals.map(row => row.ratio.value))
  let metrics = words.metric-columns
  let cells(row) = {
    let own = row.name == none
    let style = if own { strong } else { body => body }
    let paint = if own { paints.new } else { paints.standard }
    (
      style(if own { words.sides.new } else { name(row.name) }), style(num(row.ratio)),
      bar(row.ratio.value, most, paint, height: 6pt), ..metrics.keys().map(metric => style(num(row.at(metric)))),
    )
  }
  table(
    columns: (auto, auto, 1fr) + (auto,) * metrics.len(), align: (x, _) => if x == 0 { start + horizon } else { numbers },
    ..header(words.rival-columns + ([],) + metrics.values()),
    ..reasons.rivals.map(cells).flatten(),
  )
  block(above: 7pt, note[
    #words.metrics-note
    #if reasons.unable_rivals != () { words.unable(reasons.unable_rivals.map(name)) }
  ])
})
