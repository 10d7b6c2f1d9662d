// The pages. Every number comes from `facts` and every word from `words`.

#import "style.typ": *
#import "figures.typ": chart, heat-map, heat-scale
#import "en.typ" as words

#let facts = json(bytes(sys.inputs.facts))

// Without a date, the same result gives the same bytes.
#set document(title: words.title, date: none)
#set text(font: ("DejaVu Sans", "Noto Sans Arabic"), size: 9pt, fill: ink, lang: words.lang)
#set page(
  paper: "a4",
  margin: (x: 19mm, top: 18mm, bottom: 20mm),
  footer: context note[kbopt #facts.run.version #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#set table(stroke: none, inset: (x: 4pt, y: 3.1pt))
#set table.hline(stroke: hairline)
#show heading: set text(size: 11pt, fill: accent)
#show heading: set block(above: 17pt, below: 8pt)

#let answer(answer, run) = {
  text(size: 13pt, weight: "bold", words.title)
  block(width: 100%, fill: heat.sample(7%), radius: 4pt, inset: 12pt, grid(
    columns: (auto, 1fr), column-gutter: 14pt, align: horizon,
    text(size: 34pt, weight: "bold", fill: accent, answer.ratio),
    [#text(size: 11pt, words.meaning(answer)) #parbreak() #words.verdict(answer)],
  ))
  [#words.basis(run) \ #words.caveat]
}

#let keyboards(maps, run) = {
  heading(words.new-layout(run))
  heat-map(maps.layouts.new, maps.scale)
  heading(words.standard-layout)
  heat-map(maps.layouts.standard, maps.scale)
  grid(columns: (1fr, auto, 0pt), column-gutter: (20pt, 10pt), align: horizon, note(words.heat-note), heat-scale(maps.scale))
}

#let costs(rows) = {
  let cells(row) = (row.term, words.terms.at(row.term, default: ""), row.weight, row.standard, row.new, row.change)
  heading(words.costs)
  table(
    columns: (auto, 1fr, auto, auto, auto, auto), align: (start, start, end, end, end, end),
    table.header(..words.cost-columns.map(note)),
    table.hline(),
    ..rows.slice(0, -1).map(cells).flatten(),
    table.hline(),
    ..cells(rows.last()).map(strong),
  )
}

#let search(curves, run) = {
  heading(words.search)
  block(sticky: true, below: 14pt, words.search-note(run))
  chart(curves, words.chart)
}

#let relocations(moved) = {
  heading(words.relocations)
  if moved == () { return words.no-relocations }
  block(sticky: true, words.relocations-note)
  let place-name(place) = box(stroke: hairline, radius: 2pt, inset: (x: 4pt), outset: (y: 2pt), place)
  let cells(each) = (symbol(each.char, size: 1.2em), each.name, place-name(each.old), place-name(each.new))
  table(
    columns: (auto, 1fr, 32mm, 32mm), align: start + horizon,
    table.header(..words.relocation-columns.map(note)),
    table.hline(),
    ..moved.map(cells).flatten(),
  )
}

#let run(run) = {
  heading(words.run)
  table(columns: (auto, 1fr), ..words.run-rows(run).map(((what, value)) => (text(fill: muted, what), value)).flatten())
}

#answer(facts.answer, facts.run)
#keyboards(facts.heat_maps, facts.run)
#block(breakable: false, above: 17pt, costs(facts.costs))
#search(facts.curves, facts.run)
#relocations(facts.relocations)
#run(facts.run)
