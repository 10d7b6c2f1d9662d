// How it was found, and all that repeats the run.

#import "common.typ": *
#import "charts.typ": curves-chart

#let (answer, run) = facts

#opening(words.search, none)
#if run == none { words.no-search(answer) } else [
  == #words.evolution
  #block(below: 16pt, words.search-note(run))
  #curves-chart(run.curves, words.chart + if run.optimum != none { (bound: words.optimum) })

  == #if run.optimum == none { words.bound } else { words.optimum }
  #if run.optimum == none { words.bound-note(run) } else { words.optimum-note(run) }

  == #words.run
  #listing(words.run-rows(answer, run))

  == #words.repeat
  #words.repeat-note(run)
  #panel(align(left, text(
    dir: ltr, font: ("DejaVu Sans Mono", "DejaVu Sans"), size: 8.3pt, run.command.map(breakable).join(linebreak()),
  )))
]
