"""One text, under one model, against one standard."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.blend import blend_size, blended
from kbopt.cost.frequencies import Frequencies, frequencies
from kbopt.cost.model import Model, load_model
from kbopt.cost.score import Cost, Typing
from kbopt.cost.timing import TimeRatio, time_ratio
from kbopt.errors import InputError
from kbopt.files import Source
from kbopt.keyboard.layout import Layout
from kbopt.search.problem import Floats
from kbopt.text.corpus import DEFAULT_CORPUS, Corpus, load_corpus
from kbopt.text.counts import Counts

if TYPE_CHECKING:
    import pandas as pd

RARE = 0.001
"""The share of a text that a layout may be unable to type, and still be scored."""


@dataclass(frozen=True)
class Evaluator:
    """Gives any layout's cost, ratio and typing time. The standard is the model's."""

    corpus: Corpus
    """The user's own text."""
    model: Model
    blend: int = 0
    """The letters of general Persian that are added to it."""
    left_out: tuple[str, ...] = ()
    """Rare symbols that are scored on no layout, because one of them lacks these."""
    _texts: dict[tuple[str, ...], Frequencies] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def counts(self) -> Counts:
        """What the costs are about: the text with its blend."""
        return blended(self.corpus.counts, self.blend)

    @cached_property
    def standard(self) -> Typing:
        return self.typing(self.model.standard)

    @property
    def standard_cost(self) -> Cost:
        return self.standard.cost

    def cost(self, layout: Layout | Source) -> Cost:
        return self.typing(self.model.layout(layout)).cost

    def ratio(self, layout: Layout | Source, against: Layout | Source | None = None) -> float:
        """Its cost over that of the standard, or of another layout."""
        layout, against = self.model.layout(layout), self.model.layout(against or self.model.standard)
        fitted = self.fitted(layout, against)
        other = fitted.standard_cost if against is self.model.standard else fitted.cost(against)
        return fitted.cost(layout)["total"] / other["total"]

    def own_ratio(self, layout: Layout | Source, against: Layout | Source | None = None) -> float:
        """The ratio on the user's text alone."""
        return replace(self, blend=0).ratio(layout, against)

    def as_ratio[Costs: (float, Floats, "pd.DataFrame")](self, costs: Costs) -> Costs:
        """For costs that are no layout's, such as a bound or an array of them."""
        return costs / self.standard_cost["total"]

    def time(self, layout: Layout | Source, against: Layout | Source | None = None) -> TimeRatio:
        """A practised typist's time for the user's own text, over that on the standard or on another layout."""
        if self.model.touch:  # Its cost is a time already.
            return TimeRatio(*[self.own_ratio(layout, against)] * 3)
        layout, against = self.model.layout(layout), self.model.layout(against or self.model.standard)
        return time_ratio(layout, against, self.corpus.counts, self.model)

    def typing(self, layout: Layout) -> Typing:
        model = self.model.for_layout(layout)
        return Typing(layout, model, self.fitted(layout).text(model.keyboard.reachable(layout.chars), layout.hosts))

    def on(self, counts: Counts, blend: int = 0) -> "Evaluator":
        """The same model and symbols, on another text."""
        return replace(self, corpus=Corpus(self.corpus.name, counts), blend=blend)

    def fitted(self, *layouts: Layout) -> "Evaluator":
        """Without the symbols that the standard or any of these layouts lacks, if they are rare even together."""
        lacking = self._lacking_in_standard.union(*map(self.lacking, layouts))
        if lacking <= set(self.left_out):
            return self
        left_out = tuple(symbol for symbol in self._shares if symbol in lacking or symbol in self.left_out)
        return replace(self, left_out=left_out) if sum(map(self._shares.__getitem__, left_out)) < RARE else self

    def lacking(self, layout: Layout) -> set[str]:
        """The text's symbols that a layout cannot type."""
        typed, hosts = self.model.for_layout(layout).keyboard.reachable(layout.chars), layout.hosts
        return {symbol for symbol in self._shares if not typed.issuperset(_presses(symbol, typed, hosts))}

    def text(self, typed: Collection[str], hosts: Mapping[str, str]) -> Frequencies:
        """The text as it is pressed where these characters have keys, and others are long presses of their `hosts`."""
        ways = {symbol: _presses(symbol, typed, hosts) for symbol in self._shares if symbol not in self.left_out}
        if (name := tuple(ways.values())) not in self._texts:
            counted_as = {symbol: symbol for symbol in ways} | self.model.counts_as
            presses = {char: ways[symbol] for char, symbol in counted_as.items() if symbol in ways}
            held = [char for char, way in presses.items() if way == hosts.get(counted_as[char])]
            self._texts[name] = frequencies(self.counts, presses, held, spaces=bool(self.model.touch))
        return self._texts[name]

    @cached_property
    def _lacking_in_standard(self) -> set[str]:
        return self.lacking(self.model.standard)

    @cached_property
    def _shares(self) -> dict[str, float]:
        """Of each symbol that occurs."""
        model, alphabet = self.model, self.counts.alphabet
        if alphabet != model.alphabet:
            raise InputError(
                f"The text was counted over another alphabet than that of {model.standard.name!r}; "
                "count it again with load_corpus(..., alphabet=model.alphabet)."
            )
        times, counts_as = dict.fromkeys(model.counted, 0), model.counts_as
        for char, count in zip(alphabet.chars, self.counts.singles.tolist(), strict=False):
            if (symbol := counts_as.get(char, char)) in times:
                times[symbol] += count
        if not (total := sum(times.values())):
            raise InputError(f"{model.name}: the text has none of this model's symbols; use another text or model.")
        return {symbol: count / total for symbol, count in times.items() if count}


def _presses(symbol: str, typed: Collection[str], hosts: Mapping[str, str]) -> str:
    """A letter with no key of its own may be a long press, or its base and a combining mark."""
    if symbol in typed:
        return symbol
    if len(hosts.get(symbol, "")) == 1:
        return hosts[symbol]
    parts = unicodedata.normalize("NFD", symbol)
    # Unicode builds ئ on the Arabic yeh, and Persian typists build it on their own.
    ways = (way for way in (parts.replace("ي", "ی"), parts) if len(way) == 2 and all(part in typed for part in way))
    return next(ways, symbol)


def load_evaluator(
    corpus: Corpus | Source | None = None, model: Model | Source | None = None, blend: int | None = 0
) -> Evaluator:
    """By default for `general` and `full`. A `blend` of None is what the length of the text calls for."""
    model = model if isinstance(model, Model) else load_model(model or DEFAULT_MODEL)
    if not isinstance(corpus, Corpus):
        corpus = load_corpus(corpus or DEFAULT_CORPUS, alphabet=model.alphabet)
    own = Evaluator(corpus, model)
    _ = own.standard_cost  # Refuses a text that only the blend would give something to count.
    size = blend_size(corpus.counts, blend)
    return (replace(own, blend=size) if size else own).fitted()
