// Every word of the English report. fa.typ defines the same names.

#import "style.typ": latin, name, note, num, page-of, phone, script, symbol

#let standard = if phone [the stock layout] else [the standard]
#let keycaps = if phone [letters] else [keycaps]
#let sides = (standard: if phone [Stock] else [Standard], new: [This layout])
#let span(range) = [#num(range.first()) to #num(range.last())]

// The answer

#let title = "A " + if script.language == "fa" { "Persian " } + if phone { "layout for phones" } else { "keyboard layout" }
#let meaning(answer) = {
  let spent = if phone [time] else [effort]
  let whose = if answer.known != none [the cost of #name(answer.known)] else if phone [the stock layout's cost] else [the standard layout's cost]
  [of #whose: #strong(if answer.direction == "same" [the same #spent] else [#answer.change #answer.direction #spent])]
}
#let candidates(run) = [arrangement of these #keycaps#if run.constrained [ within the constraints]]
#let verdict(answer, run) = if run == none [
  *Scored, not searched.* This layout came without a run, so nothing is proved about it.
] else if run.proved [
  *Proved optimal.* No #candidates(run) costs less, for this model and #if answer.blend == none [text] else [blend].
] else [
  *Not proved:*
  #if run.stopped_by == "time limit" [the time ran out.] else if run.stopped_by == "interrupt" [
    the search was interrupted.
  ] else if run.outdated [
    the stored proof no longer holds, since an older kbopt counted thumbs or moves wrongly.
  ] else [the plain GA proves nothing.]
  #if run.optimum == none [
    No #candidates(run) has a ratio below #num(run.least_ratio) (cost #num(run.least_cost)), a gap of #run.gap.
  ] else [This layout costs #run.optimum.excess more than the proved optimum, whose ratio is #num(run.optimum.ratio).]
]
#let time(it, known) = [*Estimated typing time:* #num(it.estimate) of #if known == none [the standard's] else [that on #name(known)] (#num(it.low) to #num(it.high)), once learnt.]
#let press-time(time) = [#time ms a press]
#let basis(answer) = (
  ([Layout], name(answer.layout)),
  ([Text], [#name(answer.corpus), #box[#answer.letters letters]]),
  if answer.blend != none {
    ([Blend], [#answer.blend letters of general Persian were added. On your text alone, the ratio#if answer.known != none [ to #name(answer.known)] is #num(answer.own_ratio).])
  },
  ([Model], [#name(answer.model), on #if phone [
    a screen #script.screen.width mm wide, with rows #script.screen.row_height mm high
  ] else [the #name(answer.keyboard) keyboard]]),
  if answer.known != none { ([Ratio], [#num(answer.ratio) of #standard's cost. The later pages compare with #standard.]) },
)
#let caveat = if phone [
  These times are an expert's peak, by a model: nobody was timed. \
  They leave out suggestions, gliding, slips and relearning.
] else [The cost is a model of effort, not measured typing speed, and it leaves out spaces and the weeks of relearning.]
#let use-full = [*For daily typing, use* `--model full`: it also counts the half-space, and places the full stop and the comma.]
#let left-out(symbols) = [*Both layouts are scored without* #symbols since one of them lacks that. It is under 0.1% of the text.]
#let short-text = [*This text is short,* so the ratio may be chance. Page #page-of(<robustness>) tries other text.]
#let few-moves(run) = [*#run.moves.len() #keycaps move* from the starting layout. Page #page-of(<sheet>) lists them.]
#let ready(layout) = if phone [which #box(raw("kbopt export " + layout + " --format heliboard")) writes for your phone.] else [which is ready to install.]
#let advice(it) = if it.same [
  *This is the published layout #name(it.published),* #ready(it.published)
] else if it.general_gain != none [
  *Keep this layout.* It costs #num(it.general_gain) less than the published #name(it.published), even on general Persian.
] else if it.gain == none [
  *Take the published #name(it.published).* The text is too short to show that this layout beats it.
] else [
  #if it.beats [*Keep this layout.*] else [*Take the published #name(it.published),* #ready(it.published)]
  On held-out text, a layout found this way costs #num(it.gain) #if it.gain.value >= 0 [less] else [more] than
  #if it.beats [the published #name(it.published), which is more than chance.] else if it.gain.value > 0 [
    that one, which may be chance.
  ] else [that one.]
]
#let better(known) = [Better than on #known]
#let worse(known) = [Worse than on #known]
#let no-change = [Nothing that is measured here.]
#let metric-names = (
  left_hand: [left hand], right_hand: [right hand], thumbs: [thumbs], with_modifier: [with Shift or AltGr],
  same_hand_bigrams: [pairs on one hand], same_finger_bigrams: [pairs on one finger],
  same_finger_skipgrams: [one finger, a press between], lateral_stretches: [sideways stretches], scissors: [scissors],
  redirect: [redirects],
  ..for row in ("number", "top", "home", "bottom", "space") { ((row + "_row"): [#row row]) },
  ..for hand in ("left", "right") {
    for finger in ("little", "ring", "middle", "index") { ((hand + "_" + finger): [#hand #finger finger]) }
  },
) + if phone {(
  left_hand: [left thumb], right_hand: [right thumb], same_hand_bigrams: [pairs on one thumb], long_presses: [long presses],
  home_row: [middle row], space_row: [fourth row],
)}
#let held-out-highlight = [on held-out text, for a layout found without it]
#let genre-highlight = [on the built-in genre that suits it least]
#let layouts(answer) = (new: [This layout], known: if answer.known != none [Your layout, #name(answer.known)] else if phone [
  The stock layout, #if answer.standard == none [as in HeliBoard and FUTO Keyboard] else { name(answer.standard) }
] else [
  The standard layout, #if answer.standard == none [ISIRI 9147] else { name(answer.standard) }#if answer.standard_keyboard != none [,
  on the #answer.standard_keyboard keyboard]
])
#let brackets = if script.right_to_left [
  Brackets face as they do in #if script.language == "fa" [Persian] else [right-to-left] text.
]
#let heat-note(half-space) = [
  A key's shade and number give its share of the presses, in percent. #if phone [Above its letter: its long presses.] else [
    Top left: its QWERTY cap. Top right: what it types with Shift. Fingers rest on the outlined keys. #brackets
  ]
  #if half-space [ZWNJ is the half-space.]
]
#let caption(answer) = [
  *#name(answer.layout)*: #num(answer.ratio) of #standard's cost under #name(answer.model). \
  #note[Shade and number: share of the presses on #name(answer.corpus) text. #if phone [Small: long presses.] else [Top right: with Shift.]]
]

// Why

#let why = [Why it costs what it does]
#let costs = if phone [Milliseconds a press] else [Cost per symbol]
#let formula(sum, (effort, long_press)) = if phone [
  Cost = #sum. By Fitts's law, a press takes longer the farther and the smaller its key is.
  Spaces count, and a long press adds #long_press ms.
] else [
  Cost = (#sum) ÷ the number of symbols, each term summed over the text. Spaces are not counted.
  Key effort = the finger's strength × (1 + the distance from its home key), + #num(effort.bottom_row) on the bottom row,
  \+ #num(effort.modifier) for each modifier#if effort.own [, unless the model sets it outright].
]
#let cost-columns = ([Term], [Incurred by], [Weight], sides.standard, sides.new, [Change])
#let term-names = (
  ergonomic: [key effort], inward_roll: [inward roll], outward_roll: [outward roll], one_hand_run: [one-hand run],
  other_trigrams: [other trigrams], one_finger: [one finger], two_thumbs: [two thumbs],
)
#let terms = (
  hand: [two presses in a row on one hand],
  finger: [one finger's travel between two presses],
  jump: [rows between two fingers of one hand],
  stretch: [index and middle finger spread apart],
  skip: [one finger's travel, with a press between],
  table: [two presses in a row, by the model's table],
  alternation: [three presses that change hands twice],
  inward_roll: [two of three on one hand, toward the thumb],
  outward_roll: [two of three on one hand, away from it],
  one_hand_run: [three on one hand, in one direction],
  redirect: [three on one hand, turning back],
  other_trigrams: [three with a finger twice, or Space],
  ergonomic: [each press: its key and modifiers],
  one_finger: [the way from each key to the next],
  two_thumbs: [the same within one half; taking turns is quicker],
)
#let loads = [Load, in percent of the presses]
#let load-captions = (hands: if phone [By thumb] else [By hand], fingers: [By finger, left hand first], rows: [By row])
#let hands = (left_hand: [left], right_hand: [right])
#let fingers = (little: [little], ring: [ring], middle: [middle], index: [index], thumb: [thumb])
#let rows = (number_row: [number], top_row: [top], home_row: [home], bottom_row: [bottom], space_row: [space]) + if phone {
  (home_row: [middle], space_row: [fourth])
}
#let pairs = [The costliest pairs]
#let pairs-note(skips) = [
  #if phone [The milliseconds that a pair adds to 1,000 presses] else [What a pair adds to the cost of 1,000 symbols]#if skips [, in a row or with one press between].
  #if script.right_to_left [Its first symbol is on the right.]
]
#let no-pairs = [No pair of symbols adds to the cost under this model.]
#let worst-on = (standard: [Worst before], new: [Worst after])
#let rivals = [Beside the built-in layouts]
#let rival-columns = ([Layout], [Ratio])
#let metric-columns = if phone {(
  one_finger: [One finger], two_thumbs: [Two thumbs], same_hand_bigrams: [Same thumb], long_presses: [Long presses],
)} else {(
  home_row: [Home row], same_finger_bigrams: [Same finger], same_hand_bigrams: [Same hand], scissors: [Scissors],
)}
#let metrics-note = if phone [
  Each grip is in milliseconds a press. Same thumb is a share of the pairs, and long presses are a share of the presses.
] else [
  Home row is a share of the presses, and the rest are shares of the pairs. Scissors: adjacent fingers, two rows apart.
]
#let unable(names) = [Left out, for lack of a symbol of this text: #names.join[, ].]

// Whether it holds

#let holds = [Whether it holds]
#let headline(answer) = [This layout, #num(answer.ratio)]
#let held-out = [On held-out text]
#let held-out-note(trial) = [
  A second layout was found without part of the text, under the same model and constraints, and then scored on that
  part. Of the #trial.keys keys that this layout changes, it changes #trial.same_keys in the same way.
  #if trial.start_may_have_seen [*The test is void if the starting layout was itself fitted to this text.*]
]
#let no-held-out(run) = if run == none [
  Left out: a layout alone does not say what text it was made from. Give `kbopt report` a result folder for this test.
] else [Left out: the text is too short to spare a part, or its saved counts hold no split.]
#let parts = (searched: [Searched part], unseen: [Held-out part])
#let letters(count) = [#count letters]
#let genres = [On each built-in genre]
#let genres-note(range) = [
  #if range != none [This layout, unchanged, scores #span(range).]
  Any genre may overlap the text that the layout was made from, so none of them counts as unseen.
]
#let genre-name(genre) = genre
#let searched = [went into the search]
#let no-ratio(missing) = if missing == () [No ratio: #standard has no cost here.] else [
  No ratio: the layout cannot type #missing.join[ ]
]
#let models(count) = if count == 1 [Under the other model] else [Under the built-in models]
#let models-note = [The same layout, text and keyboard, judged by other rules.]
#let model-notes = (classic: [three terms], full: [six terms])
#let weights = [With each weight halved and doubled]
#let weights-note(range, joint) = [
  #if phone [The weights say how much is typed with each grip.] else [The weights are a judgment.]
  #if range != none [Changing one at a time gives ratios of #span(range).]
  #if joint != none [With all of them anywhere between half and double, the ratio stays in the range #span(joint).] else [
    Some such weights leave #standard no positive cost, and so no ratio.
  ]
]
#let halved = [Half]
#let doubled = [Double]

// How it was found

#let search = [How it was found]
#let no-search(answer) = [
  Left out: a layout alone has no search curves, lower bound or seed.
  It was scored by kbopt #answer.version, on counts whose digest is #raw(answer.digest).
]
#let evolution = [The search]
#let search-note(run) = [
  A genetic algorithm (GA) bred layouts by swapping #keycaps. The curves give each generation's costs as ratios to
  #standard's. #if run.search == "auto" [Local search improved every layout, the first ones too, so the curves start low.]
  #if run.outdated [The curves show costs as the older kbopt counted them.]
  #if run.drift != none [
    The mean stays high because #run.drift.children of the #run.drift.population layouts are bred from those below the
    elite, one from each, good or bad. Their random swaps (#run.drift.swaps for each child) lose what a parent gained, and
    little selection offsets that. Progress comes from the best few.
  ]
]
#let chart = (
  generation: [Generation], mean: [Mean], elite: [Elite's mean], best: [Best], standard: sides.standard,
  bound: [Lower bound], ratio: [Ratio to #standard],
)
#let bound = [The lower bound]
#let bound-note(run) = if run.proved [
  Branch and bound ruled out every cheaper #candidates(run). The lower bound is this layout's own cost,
  *#num(run.least_cost)*, a ratio of #num(run.least_ratio).
] else [
  No #candidates(run) costs less than *#num(run.least_cost)*, a ratio of #num(run.least_ratio).
  A better one may exist, and would save at most #run.gap of this one's cost.
  #if run.search == "ga" [`--search auto` looks for a proof.] else if run.outdated [
    Repeat the run, as below, for a new proof.
  ] else [A longer search narrows the gap.]
]
#let optimum = [The proved optimum]
#let optimum-note(run) = [
  For this report, branch and bound proved that the best #candidates(run) costs *#num(run.optimum.cost)*, a ratio of
  #num(run.optimum.ratio). The GA's layout costs #run.optimum.excess more. `--search auto` gives the optimum's keys.
]
#let run = [The run]
#let run-rows(answer, run) = (
  ([Version], [kbopt #name(run.version)]),
  ([Seed], run.seed),
  ([Counts], [#answer.letters letters, digest #raw(answer.digest)]),
  if run.start != none { ([Start], name(run.start)) },
  if run.max_moves != none { ([Moves], [at most #run.max_moves #keycaps]) },
  if run.pins != () { ([Pins], run.pins.map(pin => box[#symbol(pin.char) on #pin.key]).join[, ]) },
  ..run.max_loads.map(limit => ([Load], [#metric-names.at(limit.name): at most #num(limit.most)])),
  ([Search], [#run.search_seconds s; generations: #run.generations]),
  ([Bound and proof], [#run.proof_seconds s; nodes: #run.nodes]),
)
#let repeat = [To repeat it]
#let repeat-note(run) = [
  Run this in the result folder, with any model or keyboard file of your own beside it.
  #if run.start_file != none [#raw(run.start_file) stands for the starting layout's file.]
  #if run.standard_file != none [#raw(run.standard_file) stands for the standard's file.]
  #if run.stopped_by != none [This run was cut short, so another may end on a different layout.]
]

// The alternatives

#let alternatives = [Layouts to choose among]
#let alternatives-note(least) = [
  The best layouts found that differ from one another in at least #least keys. Dark keys differ from the first layout.
]
#let alternative(it) = [
  #latin(it.file)#if it.changed != () [: #it.changed.len() keys differ, and it costs #num(it.excess) more]
]

// The sheet

#let sheet = if phone [The keyboard, to learn from] else [Keep this beside your keyboard]
#let sheet-note(moved) = if phone [
  Large: what a tap types. Small: what the key offers when you hold it. #if moved [Dark keys have a new letter.]
] else [
  Large: what the key types. Down its right side: with Shift, with AltGr and Shift, with AltGr. Top left: its QWERTY cap.
  Each band of keys belongs to one finger, which rests on the outlined key. #if moved [Dark keys have a new keycap.]
  #brackets
]
#let comma = [, ]
#let invisibles = (
  (("ZWNJ",), [the half-space]),
  (("ZWJ",), [shows a letter in its joined form]),
  (("NBSP", "NNBSP"), [a space at which no line breaks, usual or narrow]),
  (("LRM", "RLM", "LRE", "RLE", "LRO", "RLO", "PDF"), [invisible marks that set the direction of mixed text]),
)
#let moves = if phone [Letters that move, each with its long presses] else [Keycaps that move, by QWERTY key]
#let in-place-of(letter) = [in place of #letter]
#let relocations = [Characters that moved to make room, by QWERTY key]
#let ctrl-shift = [With Ctrl and Shift]
#let layered = [Left to the board's own layers, on keys that it lacks]
