// The layouts to choose among, each with the keys in which it differs from the first.

#import "common.typ": *
#import "keyboards.typ": sheet-keyboard

#opening(words.alternatives, none)
#words.alternatives-note(facts.alternatives.least)
#for each in facts.alternatives.layouts {
  block(breakable: false, above: 14pt, {
    strong(num(each.ratio)); h(1em); name(each.name); h(1em); note(words.alternative(each))
    block(width: 100%, height: 47mm, above: 7pt, sheet-keyboard(each.keys, each.changed, none))
  })
}
