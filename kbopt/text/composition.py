"""How combining marks join a letter, as a machine that takes one mark at a time and agrees with Unicode's NFC."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_UNICODE_YEH = str.maketrans("ی", "ي")  # Unicode composes a hamza only with the dotted yeh.


class Cluster(NamedTuple):
    letter: str
    """With the marks that have joined it."""
    blocked: frozenset[int] = frozenset()
    """The combining classes of the marks that have not. Later marks of those classes cannot reach the letter."""


class Composition:
    """Only a letter from which marks can make one of the alphabet's has clusters. Cluster 0 stands for all others."""

    def __init__(self, alphabet_letters: str, letters: Iterable[str]) -> None:
        roots = {spelt[0] for spelt in map(_decomposed, alphabet_letters) if len(spelt) > 1}
        family = [letter for letter in letters if _decomposed(letter)[0] in roots]
        joining = sorted({mark for letter in family for mark in _decomposed(letter)[1:] if unicodedata.combining(mark)})
        # A mark that never joins matters only by its class. Class 0 stands for those that block nothing.
        self._marks: list[str | int] = [0, *sorted(set(map(unicodedata.combining, joining))), *joining]

        self.clusters = [Cluster(""), *map(Cluster, family)]
        self._numbers = {cluster: number for number, cluster in enumerate(self.clusters)}
        self.joined: list[list[int]] = []
        """`joined[cluster][mark]` is the cluster that they make."""
        for cluster in self.clusters:  # It grows until every cluster has its row.
            self.joined.append([self._number(_join(cluster, mark)) for mark in self._marks])

    def cluster_of(self, letter: str) -> int:
        return self._numbers.get(Cluster(letter), 0)

    def mark_of(self, char: str) -> int:
        return next(self._marks.index(mark) for mark in (char, unicodedata.combining(char), 0) if mark in self._marks)

    def _number(self, cluster: Cluster) -> int:
        if cluster not in self._numbers:
            self._numbers[cluster] = len(self.clusters)
            self.clusters.append(cluster)
        return self._numbers[cluster]


def _decomposed(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.translate(_UNICODE_YEH))


def _join(cluster: Cluster, mark: str | int) -> Cluster:
    letter, blocked = cluster
    if not letter or not mark:
        return cluster
    if isinstance(mark, int):
        return Cluster(letter, blocked | {mark})
    if unicodedata.combining(mark) in blocked:
        return cluster
    composed = unicodedata.normalize("NFC", _decomposed(letter) + mark)
    left_over = composed[1:]
    return Cluster(letter if left_over == mark else composed[0], blocked.union(map(unicodedata.combining, left_over)))
