// The report: one file to a page.

#import "common.typ": *

// Without a date, the same result gives the same bytes.
#set document(title: words.title + ": " + facts.answer.ratio.text, date: none)
#show: base
#set page(paper: "a4", margin: (x: 18mm, top: 17mm, bottom: 19mm), footer: context note[
  // In Latin digits in both languages, so that a search for the ratio that kbopt printed finds it.
  #latin[kbopt #facts.answer.version · #facts.answer.ratio.text]
  #h(1fr)
  #num(str(counter(page).get().first()))
])
#set table(stroke: none, inset: (x: 4pt, y: 3.4pt))
#set table.hline(stroke: hairline)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 11pt, fill: accent)
#show heading.where(level: 2): set block(above: 17pt, below: 8pt)

#include "answer.typ"
#pagebreak()
#include "reasons.typ"
#pagebreak()
#include "robustness.typ"
#if facts.run != none { pagebreak() } else { v(14pt) }
#include "search.typ"
#if facts.alternatives != none { pagebreak(); include "alternatives.typ" }
#set page(flipped: true, margin: (x: 15mm, top: 14mm, bottom: 16mm))
#include "sheet.typ"
