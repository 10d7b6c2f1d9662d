// Colours, and the ways to show text that is not ours.

#let ink = rgb("#14181f")
#let muted = luma(85)
#let hairline = 0.4pt + luma(175)
#let accent = rgb("#123f73")

// One hue that darkens steadily, so it reads the same in grey and to colour-blind eyes.
#let heat = gradient.linear(white, rgb("#7db2dc"), accent)

#let note(body) = text(size: 8pt, fill: muted, body)

// A user's name for something. It may break anywhere, since a long one need not have spaces.
#let name(string) = {
  let breakable = string.replace(regex("[!-~]{24,}"), run => run.text.clusters().join("\u{200b}"))
  // Isolated, or a Persian name would pull the number after it to its other side.
  "\u{2066}" + breakable + "\u{2069}"
}

// What a key types. The box keeps it from joining, mirroring or changing places with its neighbours.
#let symbol(string, size: 1em) = box(text(
  font: ("Noto Sans Arabic", "DejaVu Sans"), lang: "fa", dir: ltr, size: size, top-edge: 0.7em, bottom-edge: "baseline",
  // The parts of the font's rial sign land on one another, so it is spelt out.
  string.replace("\u{fdfc}", "ریال"),
))
