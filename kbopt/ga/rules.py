"""If-then rules as bits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kbopt.ga.encodings import from_integers, to_integers
from kbopt.ga.population import Genes, Indices, Mask


@dataclass(frozen=True)
class Rules:
    """A rule has a bit for each value of each attribute, set where it accepts that value; then its class, in binary."""

    attributes: Mapping[str, Sequence[str]]
    classes: Sequence[str]

    def __post_init__(self) -> None:
        if not self.attributes or not all(self.attributes.values()) or len(self.classes) < 2:
            raise ValueError("rules need an attribute, a value for each attribute, and two classes")

    @property
    def length(self) -> int:
        return self._condition_length + (len(self.classes) - 1).bit_length()

    @property
    def _condition_length(self) -> int:
        return sum(map(len, self.attributes.values()))

    def _fields(self) -> dict[str, slice]:
        ends = np.cumsum([len(values) for values in self.attributes.values()])
        pairs = zip(self.attributes.items(), ends, strict=True)
        return {name: slice(end - len(values), end) for (name, values), end in pairs}

    def encode(self, cases: Iterable[Mapping[str, str]]) -> Indices:
        """For each case and attribute, the place of the bit that accepts it."""
        fields, places = self._fields(), []
        for case in cases:
            for name, values in self.attributes.items():
                if case.get(name) not in values:
                    raise ValueError(f"{name} must be one of {', '.join(values)}, not {case.get(name)!r}")
                places.append(fields[name].start + values.index(case[name]))
        return np.array(places, dtype=np.intp).reshape(-1, len(fields))

    def covers(self, genes: Genes, cases: Indices) -> Mask:
        """Rules by encoded cases: whether the condition holds."""
        return np.asarray(genes[:, cases].all(axis=2))

    def conclusions(self, genes: Genes) -> Indices:
        """Each rule's class, as an index into `classes`."""
        return to_integers(genes[:, self._condition_length :]).astype(np.intp)

    def violations(self, genes: Genes) -> Indices:
        """The meaningless parts of each rule: attributes that accept nothing, and a class that does not exist."""
        faults = [~genes[:, field].any(axis=1) for field in self._fields().values()]
        return np.asarray(np.sum([*faults, self.conclusions(genes) >= len(self.classes)], axis=0))

    def repair(self, genes: Genes) -> Genes:
        """An attribute that accepts nothing now accepts everything, and a class past the last wraps round."""
        mended, start = genes.copy(), self._condition_length
        for field in self._fields().values():
            mended[~genes[:, field].any(axis=1), field] = True
        mended[:, start:] = from_integers(self.conclusions(genes) % len(self.classes), self.length - start)
        return mended

    def describe(self, rule: Genes) -> str:
        if self.violations(rule[None])[0]:
            return "a meaningless rule"
        tests = [
            f"{name} is {' or '.join(value for value, bit in zip(values, rule[field], strict=True) if bit)}"
            for (name, values), field in zip(self.attributes.items(), self._fields().values(), strict=True)
            if not rule[field].all()
        ]
        conclusion = self.classes[self.conclusions(rule[None])[0]]
        return f"if {' and '.join(tests)} then {conclusion}" if tests else f"always {conclusion}"
