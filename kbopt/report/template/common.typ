// What every page shares. Every number comes from `facts` and every word from `words`.

#import "style.typ": *
#import sys.inputs.lang + ".typ" as words

#let panel(body) = block(width: 100%, fill: tint, radius: 4pt, inset: 12pt, body)

// A page's title, with a legend across from it.
#let opening(title, legend) = block(below: 12pt, grid(
  columns: (auto, 1fr), align: (start + bottom, end + bottom), heading(title), note(legend),
))

// A row that is `none` is left out.
#let listing(rows) = table(
  columns: (auto, 1fr), inset: (x: 0pt, y: 3.5pt), column-gutter: 14pt,
  ..rows.filter(row => row != none).map(((what, value)) => (text(fill: muted, what), value)).flatten(),
)

// A sheet's title, with its layout's name across from it.
#let sheet-opening(title, layout) = block(below: 26pt, grid(
  columns: (auto, 1fr), column-gutter: 20pt, align: (start + bottom, end + bottom), heading(title), name(layout),
))

#let cap(name) = box(fill: luma(236), radius: 1.5pt, inset: (x: 3pt), outset: (y: 2.5pt), name)

// In as many columns as fit, each at least `width` wide.
#let spread(cells, width, gap) = layout(room => {
  let widest = calc.max(width, ..cells.map(cell => measure(cell).width + gap))
  grid(columns: (1fr,) * calc.max(1, calc.floor(room.width / widest)), row-gutter: 3pt, ..cells)
})
