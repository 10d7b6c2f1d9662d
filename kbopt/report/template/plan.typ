// A plan: an overview, then a sheet for each stage.

#import "common.typ": *
#import "keyboards.typ": chip, sheet-keyboard

#let (answer, stages) = (facts.answer, facts.stages)
#let total = num(str(stages.len()))

#let known = if answer.start != "standard" { name(answer.start) } else if persian [چیدمان استاندارد] else [the standard]
#let toil = if persian { if phone [زمان] else [زحمت] } else { if phone [time] else [effort] }
#let say = if persian {(
  title: [از #known به #name(answer.layout)، مرحله به مرحله],
  headline: [
    در پایان، #toil تایپ *#num(answer.gain) #if answer.is_loss [بیشتر] else [کمتر]* از #known است.
  ],
  method: [
    هر مرحله یک صفحه‌کلید کامل است و می‌توانید آن را کنار مرحله‌های دیگر نصب کنید. در هر مرحله بمانید تا کلیدهای تازه‌اش
    دستتان بیاید.
  ],
  once: [هر کلید فقط یک بار جابه‌جا می‌شود، پس در هر مرحله‌ای می‌توانید بمانید و جلوتر نروید.],
  commands: [
    اگر kbopt را دارید، در پوشهٔ مرحله‌ها #code("kbopt try .") صفحهٔ تمرین را می‌سازد و
    #code("kbopt install stage-1.toml") مرحلهٔ نخست را نصب می‌کند.
  ],
  columns: ([مرحله], if phone [جای تازه] else [جای تازه، با حرف لاتین کلید], [کاهش #toil], [نسبت هزینه]),
  best: [بهترینِ یک‌جا],
  bounds: [«بهترینِ یک‌جا» کمترین نسبتِ اثبات‌شده برای همین تعداد جابه‌جایی است، اگر همه یک‌باره انجام شود.],
  digits: [رقم‌ها],
  start: [آغاز],
  basis: [
    کاهش #toil در برابر #known است. نسبت‌ها هزینهٔ هر مرحله را با چیدمان استاندارد می‌سنجند، با مدل #name(answer.model) و متن #name(answer.corpus)#if answer.is_blend [، آمیخته با فارسی عمومی].
  ],
  waits: [ستاره یعنی این جا موقت است و نویسه در یکی از مرحله‌های بعد دوباره جابه‌جا می‌شود.],
  setback: number => [مرحلهٔ #num(number) از مرحلهٔ پیش پرزحمت‌تر است:],
  reasons: (
    "pins": [کلیدهایی را که خودتان ثابت کرده‌اید سر جایشان می‌برد.],
    "costlier layout": [خودِ چیدمان پایانی از چیدمان آغاز پرزحمت‌تر است.],
    "cheaper stage": [مرحلهٔ پیش حتی از چیدمان پایانی بهتر است و می‌توانید در همان بمانید.],
    "clears the way": [راه را برای مرحله‌های بعد باز می‌کند، پس لازم نیست زیاد در آن بمانید.],
  ),
  half-space: [Space کلید فاصله است و ZWNJ نیم‌فاصله.],
  stage: number => [مرحلهٔ #num(number) از #total],
  moves: [کلیدهای تازه],
  relocations: [در لایه‌های دیگر],
)} else {(
  title: [From #known to #name(answer.layout), in stages],
  headline: [
    In the end, typing takes *#answer.gain.text #if answer.is_loss [more] else [less] #toil* than on #known;.
  ],
  method: [
    Each stage is a whole keyboard, and installs beside the others. Stay on one until its new keys come by themselves.
  ],
  once: [No key moves twice, so you can stop at any stage.],
  commands: [
    If you have kbopt, run #code("kbopt try .") in the plan's folder to write the tutor, and
    #code("kbopt install stage-1.toml") to install the first stage.
  ],
  columns: ([Stage], if phone [New places] else [New places, by QWERTY cap], if phone [Time saved] else [Effort saved], [Cost ratio]),
  best: [Best in one go],
  bounds: [“Best in one go” is the proved least ratio for as many moves, made all at once.],
  digits: [the digits],
  start: [Start],
  basis: [
    The #toil saved is against #known;. A ratio compares a stage's cost with the standard layout's, under the model #name(answer.model) and on the text
    #name(answer.corpus)#if answer.is_blend [, blended with general Persian].
  ],
  waits: [A star marks a place where a character only waits: a later stage moves it again.],
  setback: number => [Stage #number costs more than the one before:],
  reasons: (
    "pins": [it puts the keys that you pinned in their places.],
    "costlier layout": [the last layout itself costs more than the start.],
    "cheaper stage": [that one is better even than the last layout, so you may stop there.],
    "clears the way": [it clears the way for later stages, so there is no need to stay long on it.],
  ),
  half-space: none,
  stage: number => [Stage #number of #total],
  moves: [New keys],
  relocations: [On the other levels],
)}

#let arrival(change) = [#strong(cap(change.new))#if change.waits [\*]]
#let journey(change) = [#if change.old != none { text(fill: muted)[#cap(change.old) → ] }#arrival(change)]
// A phone's keys have no names but their letters.
#let in-place(change, size) = [#words.in-place-of(chip(change.was, size: 0.8 * size))#if change.waits [\*]]
#let entry(change, where, size) = box[
  #chip(change.char, size: size)#h(4pt)#if phone { in-place(change, size) } else { latin(where(change)) }
]
#let any-waits(changes) = changes.any(change => change.waits)

#let entries(title, changes, width, size) = if changes != () {
  block(above: 13pt, below: 6pt, text(weight: "bold", fill: accent, title))
  set text(size: 0.5 * size)
  spread(changes.map(change => entry(change, journey, size)), width, 2mm)
}

#let gain(stage) = {
  let most = calc.max(1e-9, ..stages.map(stage => stage.gain.value))
  let bar = rect(width: calc.max(stage.gain.value, 0) / most * 100%, height: 100%, fill: accent)
  grid(
    columns: (12mm, 1fr), align: start + horizon,
    strong(num(stage.gain)), box(width: 100%, height: 7pt, fill: tint, align(start, bar)),
  )
}
#let arrivals(stage) = {
  let keys = stage.moves.filter(move => not move.is_digit).map(move => entry(move, arrival, 19pt))
  (..keys, ..if keys.len() < stage.moves.len() { (say.digits,) }).join([#h(13pt) ])
}
#let if-bounds(cell) = if answer.has_bounds { (cell,) } else { () }

// Without a date, the same plan gives the same bytes.
#set document(title: answer.start + " → " + answer.layout, date: none)
#show: base
#set page(paper: "a4", flipped: true, margin: (x: 15mm, y: 14mm))
#show heading: set text(size: 17pt)
#show heading: set block(below: 14pt)

#heading(say.title)
#text(size: 12pt, say.headline)

#say.method #if answer.has_bounds { say.once } #if not phone { say.commands }
#table(
  columns: (auto, 1fr, 50mm, auto, ..if-bounds(auto)), stroke: (x, y) => (bottom: hairline), inset: (x: 7pt, y: 6pt),
  align: start + horizon,
  table.header(..(..say.columns, ..if-bounds(say.best)).map(note)),
  say.start, [], [], num(answer.start_ratio), ..if-bounds[],
  ..stages.map(stage => (
    num(stage.number), arrivals(stage), gain(stage), num(stage.ratio),
    ..if-bounds(if stage.best_ratio == none [–] else { num(stage.best_ratio) }),
  )).flatten(),
)
#for stage in stages.filter(stage => stage.setback != none) {
  note[#(say.setback)(stage.number) #say.reasons.at(stage.setback) \ ]
}
#note[
  #if stages.any(stage => any-waits(stage.moves)) { say.waits }
  #say.basis
  #if answer.has_bounds { say.bounds }
  #words.caveat
]

#for stage in stages {
  pagebreak()
  sheet-opening((say.stage)(stage.number), stage.name)
  let height = if stage.moves.len() + stage.relocations.len() > 16 { 72mm } else { 86mm }
  block(width: 100%, height: height, below: 12pt, sheet-keyboard(stage.keys, stage.marked, words.fingers))
  note[#words.sheet-note(stage.marked != ()) #if not phone { say.half-space } #if any-waits(stage.moves + stage.relocations) { say.waits }]
  entries(say.moves, stage.moves.sorted(key: move => int(move.is_digit)), 50mm, 22pt)
  entries(say.relocations, stage.relocations, 44mm, 15pt)
  let unseen = stage.keys.filter(key => key.ctrl_shift != "")
  entries(words.ctrl-shift, unseen.map(key => (char: key.ctrl_shift, old: none, new: key.cap, waits: false)), 22mm, 15pt)
}
