// What every page shares. Every number comes from `facts` and every word from `words`.

#import "style.typ": *
#import sys.inputs.lang + ".typ" as words

#let panel(body) = block(width: 100%, fill: tint, radius: 4pt, inset: 12pt, body)

// A page's title, with a legend across from it.
#let opening(title, legend) = block(below: 12pt, grid(
  columns: (auto, 1fr), align: (start + bottom, end + bottom), heading(title), note(legend),
))

#let listing(rows) = table(
  columns: (auto, 1fr), inset: (x: 0pt, y: 3.5pt), column-gutter: 14pt,
  ..rows.map(((what, value)) => (text(fill: muted, what), value)).flatten(),
)
