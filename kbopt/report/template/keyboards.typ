// The keyboards. They place by left and right, never by start and end, so no language mirrors them.

#import "style.typ": *

#let centred(x, y, body) = place(top + left, dx: x - 50pt, dy: y - 20pt, box(
  width: 100pt, height: 40pt, align(center + horizon, body),
))

// Shrinks a name such as ZWNJ, or a word, to the room that it has.
#let fitted(string, size, room) = context {
  let size = if string.match(regex("^[A-Z]{2}|^U\+|^Space")) != none { calc.min(size, 0.33 * room) } else { size }
  let width = measure(symbol(string, size: size)).width
  symbol(string, size: if width > room { size * (room / width) } else { size })
}

// One symbol on a small key, for tables and lists.
#let chip(string, size: 13pt) = box(
  width: size * 1.15, height: size, baseline: 0.25 * size, radius: 2pt, stroke: hairline, fill: white,
  centred(0.575 * size, 0.44 * size, fitted(string, 0.72 * size, 1.05 * size)),
)

#let extent(keys) = (calc.max(..keys.map(key => key.x + key.width)), calc.max(..keys.map(key => key.y + 1)))

// What lies behind a phone's keys, with Backspace at the end of the third row.
#let screen(across, unit) = {
  let width = script.screen.backspace * across * unit
  place(top + left, dx: -0.03 * unit, dy: -0.03 * unit, box(
    width: 100%, height: 100%, outset: 0.05 * unit, radius: 0.14 * unit, fill: luma(236),
  ))
  if width > 0pt {
    place(top + right, dx: -0.06 * unit, dy: 2 * unit, box(
      width: width - 0.06 * unit, height: 0.94 * unit, radius: 0.09 * unit, fill: luma(215),
      align(center + horizon, text(size: calc.min(0.34 * unit, width / 2), fill: muted)[⌫]),
    ))
  }
}

// As large as fits the room. `draw` gets a key and the height of one, and so does `above`, without the key.
#let keyboard(keys, draw, above: unit => none) = layout(room => {
  let (across, down) = extent(keys)
  let unit = calc.min(room.width / across, room.height / down)
  set text(dir: ltr)
  align(center, block(width: across * unit, height: down * unit, {
    if phone { screen(across, unit) } else { above(unit) }
    for key in keys { place(top + left, dx: key.x * unit, dy: key.y * unit, draw(key, unit)) }
  }))
})

#let keycap(key, unit, fill, body) = box(
  width: (key.width - 0.06) * unit, height: 0.94 * unit, radius: 0.09 * unit, fill: fill,
  stroke: if key.home { 0.04 * unit + ink } else { hairline },
  if not phone { place(top + left, dx: 0.08 * unit, dy: 0.08 * unit, context {
    // A long name leaves room for the Shift character.
    let room = (key.width - if key.shift == "" { 0.2 } else { 0.56 }) * unit
    text(size: calc.min(1, room / measure(key.cap).width) * 1em, key.cap)
  }) } + body,
)

#let plain-label(key) = if key.name == "SPCE" and key.plain == key.cap { "" } else { key.plain }

// A phone's key shows its letter, under its long presses.
#let phone-labels(key, unit) = {
  let (width, held) = ((key.width - 0.06) * unit, key.long_presses)
  for (index, char) in held.enumerate() {
    let room = calc.min(0.2 * unit, 0.9 * width / held.len())
    let size = calc.min(0.16 * unit, 1.5 * room)
    centred(width / 2 + (index - (held.len() - 1) / 2) * room, 0.14 * unit, fitted(char, size, room))
  }
  centred(width / 2, 0.45 * unit, fitted(plain-label(key), 0.33 * unit, 0.8 * width))
}

#let heat-map(keys, scale) = keyboard(keys, (key, unit) => {
  let warmth = calc.min(key.load / scale.last(), 1)
  let width = (key.width - 0.06) * unit
  set text(size: 0.175 * unit, fill: if warmth > 0.68 { white } else { ink })
  keycap(key, unit, heat.sample(warmth * 100%), if phone {
    centred(width / 2, 0.835 * unit, text(size: calc.min(0.14 * unit, width / 2.6), num(key.load_label)))
    phone-labels(key, unit)
  } else {
    if key.load_label != "" { place(bottom + right, dx: -0.06 * unit, dy: -0.08 * unit, num(key.load_label)) }
    centred(width - 0.25 * unit, 0.2 * unit, fitted(key.shift, 0.24 * unit, 0.42 * unit))
    centred(width / 2 - 0.14 * unit, 0.52 * unit, fitted(plain-label(key), 0.4 * unit, 0.56 * unit))
  })
})

#let heat-scale(scale, width: 52mm) = block(width: width + 12pt, inset: (x: 6pt), height: 18pt, {
  set text(dir: ltr, size: 7pt)
  place(top + left, rect(width: width, height: 7pt, fill: heat, stroke: hairline))
  for tick in scale { centred(width * tick / scale.last(), 14pt, num(str(tick) + "%")) }
})

// Neighbouring fingers alternate between shaded and white.
#let shaded(key) = not phone and (key.finger in ("little", "middle")) == (key.hand == "left") and key.hand != "neither"

#let sheet-key(key, unit, moved: false) = {
  let (width, fill) = ((key.width - 0.06) * unit, if shaded(key) { rgb("#dce9f5") } else { white })
  set text(size: 0.15 * unit, fill: if moved { white } else { muted })
  keycap(key, unit, if moved { accent } else { fill }, if phone {
    set text(fill: if moved { white } else { ink })
    phone-labels(key, unit)
  } else {
    centred(width - 0.2 * unit, 0.74 * unit, fitted(key.altgr, 0.17 * unit, 0.3 * unit))
    centred(width - 0.2 * unit, 0.49 * unit, fitted(key.altgr_shift, 0.14 * unit, 0.3 * unit))
    set text(fill: if moved { white } else { ink })
    centred(width - 0.23 * unit, 0.2 * unit, fitted(key.shift, 0.24 * unit, 0.4 * unit))
    centred(width / 2 - 0.14 * unit, 0.54 * unit, fitted(plain-label(key), 0.42 * unit, 0.54 * unit))
  })
}

// Each finger's name stands over its keys in the highest row.
#let finger-names(keys, names, unit) = {
  let highest = keys.filter(key => key.y < 0.5 and key.hand != "neither")
  for (hand, finger) in highest.map(key => (key.hand, key.finger)).dedup() {
    let middles = highest.filter(key => (key.hand, key.finger) == (hand, finger)).map(key => key.x + key.width / 2)
    centred(middles.sum() / middles.len() * unit, -8pt, note(names.at(finger)))
  }
}

#let sheet-keyboard(keys, moved, fingers) = keyboard(
  keys,
  (key, unit) => sheet-key(key, unit, moved: key.cap in moved),
  above: unit => if fingers != none { finger-names(keys, fingers, unit) },
)
