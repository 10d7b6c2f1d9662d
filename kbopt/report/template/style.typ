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
  show regex("[!-~]{24,}"): run => run.text.clusters().map(box).join()
  string
}

// What a key types. The box keeps it from joining, mirroring or changing places with its neighbours.
#let symbol(string, size: 1em) = box(text(
  font: ("Noto Sans Arabic", "DejaVu Sans"), dir: ltr, size: size, top-edge: 0.7em, bottom-edge: "baseline", string,
))
