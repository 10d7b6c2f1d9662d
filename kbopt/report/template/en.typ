// Every word of the English report.

#import "style.typ": name, symbol

#let lang = "en"
#let title = "A Persian keyboard layout"

#let meaning(answer) = [
  of the standard layout's cost: *#answer.change #if answer.better [less] else [more] effort*
]
#let verdict(answer) = {
  let layouts = [layout of these keycaps#if answer.constrained [ within the constraints]]
  if answer.proved [
    *Proved optimal.* No #layouts costs less, for this model and corpus.
  ] else [
    *Not proved:*
    #if answer.stopped_by == "time limit" [the time ran out.] else if answer.stopped_by == "interrupt" [
      the search was interrupted.
    ] else [the plain GA proves nothing.]
    No #layouts has a ratio below #answer.least_ratio (cost #answer.least_cost), a gap of #answer.gap.
  ]
}
#let basis(run) = [Model: #name(run.model). Corpus: #name(run.corpus), #run.letters letters.]
#let caveat = [The cost is a model of effort, not measured typing speed.]

#let new-layout(run) = [The new layout: #name(run.layout)]
#let standard-layout = [The standard layout: ISIRI 9147]
#let heat-note = [
  A key's shade and number give its share of the counted symbols, in percent, on one scale for both keyboards.
  Top left: its QWERTY cap. Top right: what it types with Shift. Fingers rest on the outlined keys.
  ZWNJ is the half-space.
]

#let costs = [Cost per symbol]
#let cost-columns = ([Term], [Incurred by], [Weight], [Standard], [New], [Change])
#let terms = (
  hand: [two presses in a row on one hand],
  finger: [one finger's travel between presses in a row],
  jump: [rows between two fingers of one hand],
  stretch: [index and middle finger spread apart],
  skip: [one finger's travel, with a press between],
  ergonomic: [each press: its key and modifiers],
)

#let search = [How it was found]
#let search-note(run) = [
  The genetic algorithm's costs in each generation, as ratios to the standard's.
  #if run.search == "auto" [Local search improves its offspring; branch and bound then starts from its best layout.]
]
#let chart = (
  generation: [Generation], mean: [Mean], elite: [Elite's mean], best: [Best], standard: [Standard], bound: [Lower bound],
)

#let relocations = [Characters that made room]
#let relocations-note = [These gave their places to the keycaps, and can all still be typed. Keys go by their QWERTY caps.]
#let no-relocations = [No character had to give way to a keycap.]
#let relocation-columns = ([Character], [Unicode name], [Was on], [Is now on])

#let run = [The run]
#let run-rows(run) = (
  ([Model], [#name(run.model): #run.symbols symbols, on the keyboard #name(run.keyboard)]),
  ([Corpus], [#name(run.corpus): #run.letters letters, digest of the counts #run.digest]),
  ([Search], [#run.search, seed #run.seed, time limit #run.time_limit s]),
  ([GA], run.ga.pairs().map(pair => box(pair.join(" "))).join[, ]),
  ..if run.start != none { (([Start], name(run.start)),) },
  ..if run.max_moves != none { (([Moves], [at most #run.max_moves keycaps]),) },
  ..if run.pins != () { (([Pins], run.pins.map(pin => [#symbol(pin.char) on #pin.key]).join[, ]),) },
  ([Time], [search #run.search_seconds s; bound and proof #run.proof_seconds s, #run.nodes nodes]),
)
