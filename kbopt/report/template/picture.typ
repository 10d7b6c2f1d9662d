// One keyboard, as a picture.

#import "common.typ": *
#import "keyboards.typ": extent, heat-map, heat-scale

#let (answer, heat_maps: maps) = facts
#let (across, down) = extent(maps.layouts.new)
#let unit = 180mm / calc.max(across, down)

#show: base
#set page(width: 190mm, height: auto, margin: 5mm, fill: white)

#block(width: 100%, height: down * unit, below: 8pt, heat-map(maps.layouts.new, maps.scale))
#grid(columns: (1fr, auto), column-gutter: 14pt, align: horizon, words.caption(answer), heat-scale(maps.scale))
