// The sheet to print and keep beside the keyboard.

#import "common.typ": *
#import "keyboards.typ": chip, sheet-keyboard

#let keys = facts.heat_maps.layouts.new
#let (moves, relocations) = if facts.run == none { ((), ()) } else { (facts.run.moves, facts.run.relocations) }
// Marking most of the keys would single out none.
#let marked = if moves.len() <= 16 { moves.map(move => move.new) } else { () }

#let subtitle(title) = block(above: 15pt, below: 5pt, text(weight: "bold", fill: accent, title))
#let entries(title, width, items) = if items != () {
  subtitle(title)
  set text(size: 8pt)
  spread(items.map(((char, where)) => [#chip(char, size: 15pt)#h(4pt)#where]), width, 4pt)
}

#let journey(move) = (move.char, if phone { words.in-place-of(chip(move.was, size: 15pt)) } else { box(stack(
  dir: if persian { rtl } else { ltr }, spacing: 3pt,
  text(fill: muted, cap(latin(move.old))), text(fill: muted, onward), strong(cap(latin(move.new))),
)) })

#sheet-opening(words.sheet, facts.answer.layout) <sheet>
// Near the size of real keys, unless long lists need the room.
#let height = if moves.len() + 2 * relocations.len() + facts.answer.layered.len() / 3 > 30 { 80mm } else { 92mm }
#block(width: 100%, height: height, below: 12pt, sheet-keyboard(keys, marked, words.fingers))
#let labels = keys.map(key => (key.plain, key.shift, key.altgr, key.altgr_shift, key.ctrl_shift)).flatten()
#let unseen = words.invisibles.map(((names, meaning)) => (names.filter(name => name in labels), meaning))
#note[
  #words.sheet-note(marked != ())
  #for (names, meaning) in unseen { if names != () [#names.map(latin).join(words.comma): #meaning. ] }
]
#entries(words.moves, if phone { 36mm } else { 26mm }, moves.map(journey))
#entries(words.relocations, 42mm, relocations.map(journey))
#if facts.answer.layered != () {
  subtitle(words.layered)
  facts.answer.layered.map(char => chip(char, size: 15pt)).join[ ]
}
#entries(words.ctrl-shift, 22mm, keys.filter(key => key.ctrl_shift != "").map(key => (key.ctrl_shift, cap(latin(key.cap)))))
