// Colours, and the ways to show numbers and text that is not ours.

#let facts = json(bytes(sys.inputs.facts))
#let persian = sys.inputs.lang == "fa"

// Of the text that the layout types, whatever the language of the report.
#let script = facts.script
#let phone = script.screen != none
#let typed-direction = if script.right_to_left { rtl } else { ltr }

#let ink = rgb("#14181f")
#let muted = luma(85)
#let hairline = 0.4pt + luma(175)
#let accent = rgb("#123f73")
#let caution = rgb("#9a4a05")
#let tint = rgb("#eaf2f9")

// The two layouts differ in lightness, and the heat is one hue that darkens steadily,
// so both read the same in grey and to colour-blind eyes.
#let paints = (standard: luma(185), new: accent)
#let heat = gradient.linear(white, rgb("#7db2dc"), accent)

#let base(body) = {
  set text(
    // Noto's minus is as short as a hyphen.
    font: ((name: "DejaVu Sans", covers: regex("−")), "Noto Sans Arabic", "DejaVu Sans"),
    size: 9.5pt, fill: ink, lang: sys.inputs.lang,
    top-edge: 0.72em, bottom-edge: "baseline", ligatures: false,
  )
  set par(leading: if persian { 0.85em } else { 0.65em }, spacing: 1.1em)
  show raw: set text(font: ("DejaVu Sans Mono", "DejaVu Sans"), size: 1.1em)
  body
}

// From the old to the new, in the direction of reading.
#let onward = if persian [←] else [→]

#let note(body) = text(size: 8pt, fill: muted, body)

// A box is one neutral character to the text around it, so nothing in it changes places with its neighbours.
#let latin(body) = box(text(dir: ltr, body))

#let code(string) = latin(raw(string))

#let persian-digits = "0123456789.,%".clusters().zip("۰۱۲۳۴۵۶۷۸۹٫٬٪".clusters()).to-dict()

// A number that Python has formatted, alone or as a figure, in the digits of the report's language.
#let num(number) = {
  let string = (if type(number) == dictionary { number.text } else { number }).replace("-", "−")
  if persian { latin(string.clusters().map(char => persian-digits.at(char, default: char)).join()) } else { string }
}

// typst would compile a pattern again at each call.
#let (long-run, persian-letter, persian-start) = ("\S{56,}", "[\u{600}-\u{6ff}]", "^\P{L}*\p{Arabic}").map(regex)
#let (circled, lone-heh) = ("^◌([^\p{Arabic}\p{Hebrew}\p{Inherited}])", "^ه(\p{M}*)$").map(regex)

// Lets a run too long for any line break between boxes, which put no character into the text that is copied out.
#let breakable(string) = {
  show long-run: run => run.text.clusters().chunks(8).map(chunk => box(chunk.join())).join()
  string
}

// A user's name for something. DejaVu has one glyph to a Persian letter, so such a name can be copied out too.
#let name(string) = box(text(
  font: ((name: "DejaVu Sans", covers: persian-letter), "Noto Sans Arabic", "DejaVu Sans"),
  dir: if persian and persian-start in string { rtl } else { ltr },
  breakable(string),
))

// What a key types. The box keeps it from joining or changing places with its neighbours.
// In the direction of its language, so that a bracket faces the way it will in text.
#let symbol(string, size: 1em) = box(text(
  lang: script.language, dir: typed-direction, size: size,
  // A font is chosen by the first character, so a dotted circle would keep a mark from its own script's font.
  // Ours gives a lone heh its two-eyed shape, and the parts of its rial sign land on one another.
  string.replace(circled, it => it.captures.first()).replace(lone-heh, it => "\u{fee9}" + it.captures.first()).replace("\u{fdfc}", "ریال"),
))

#let page-of(label) = context link(label, num(str(counter(page).at(label).first())))
