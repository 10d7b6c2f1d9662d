"""Programs as genes: random trees, subtree crossover and mutation.

    trees = Trees([Function("+", 2, np.add), Function("sin", 1, np.sin)], ["x"], Constants(-1, 1), max_size=50)
    genes = trees.ramped(500, rng)
    vary = chain(trees.crossover(0.9), sometimes(0.1, trees.mutation()))

Genes are a plain int32 matrix, so they pickle and go through `Archipelago.to_plain` as any others do.
`Language` has the codes, `opcodes` and `values` for a compiled kernel, parsing, printing and interpretation.
"""

from functools import cached_property, partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga import prefix
from kbopt.ga.checks import check_count, check_range
from kbopt.ga.language import Language
from kbopt.ga.population import Genes, Indices, Mask, Vary
from kbopt.ga.prefix import END
from kbopt.ga.primitives import Constants
from kbopt.ga.segments import column
from kbopt.ga.variation import Crossover

TRIES = 10


class Trees(Language):
    """A language with its operators. They respect kinds, and a child that would break a limit is left as its parent."""

    def ramped(self, size: int, rng: Generator, depths: tuple[int, int] = (2, 6)) -> Genes:
        """Ramped half-and-half: equal shares for each depth, half of them full and half free to end sooner."""
        least, most = depths
        check_count("size", size)
        check_count("the least depth", least)
        check_count("the greatest depth", most, least)
        genes = np.full((size, self.max_size), END, np.int32)
        seen = set()
        for row in range(size):
            depth = min(least + row // 2 % (most - least + 1), self.max_depth)
            for _ in range(TRIES):  # A small language may have too few trees for all to differ.
                if (codes := self._random(self.root, depth, depth if row % 2 else 1, rng)) not in seen:
                    break
            seen.add(codes)
            genes[row, : len(codes)] = codes
        return rng.permutation(genes)

    def crossover(self, rate: float = 1.0, inner: float = 0.9) -> Crossover:
        """Mates exchange a subtree. A share `inner` of the cuts are at functions, because most nodes are leaves."""
        check_range("inner", inner)
        return Crossover(partial(self._cross, inner), rate)

    def mutation(self, depth: int = 4) -> Vary:
        """Replace one subtree of each tree with a random one, at most `depth` deep."""
        check_count("depth", depth)
        return partial(self._mutate, depth)

    def jitter(self, sigma: float) -> Vary:
        """Add Gaussian noise to one constant of each tree, within their range."""
        check_range("sigma", sigma, high=np.finfo(float).max)
        if not self.constants:
            raise ValueError("jitter needs trees with constants")
        return partial(self._jitter, self.constants, sigma)

    def graft_at(self, hosts: Genes, places: ArrayLike, donors: Genes, donor_places: ArrayLike) -> Genes:
        """Each host, with its subtree at a place replaced by the donor's. Places count from 0, in prefix order."""
        children = prefix.spliced(hosts, self._span(hosts, places), donors, self._span(donors, donor_places))
        refused = self._kinds_at(hosts, places) != self._kinds_at(donors, donor_places)
        refused |= self.depths(children) > self.max_depth
        children[refused] = hosts[refused]
        return children

    def crossover_at(self, mothers: Genes, fathers: Genes, hers: ArrayLike, his: ArrayLike) -> tuple[Genes, Genes]:
        return self.graft_at(mothers, hers, fathers, his), self.graft_at(fathers, his, mothers, hers)

    def _cross(self, inner: float, mothers: Genes, fathers: Genes, rng: Generator) -> tuple[Genes, Genes]:
        hers = self._cuts(prefix.trimmed(mothers), True, inner, rng)
        nodes = prefix.trimmed(fathers)
        his = self._cuts(nodes, self._kind[self.opcodes(nodes)] == column(self._kinds_at(mothers, hers)), inner, rng)
        return self.crossover_at(mothers, fathers, hers, his)

    def _cuts(self, nodes: Genes, allowed: Mask | bool, inner: float, rng: Generator) -> Indices:
        present = (nodes != END) & allowed
        preferred = present & ((nodes < len(self.functions)) == column(rng.random(len(nodes)) < inner))
        return prefix.place_among(np.where(column(preferred.any(axis=1)), preferred, present), rng.random(len(nodes)))

    def _mutate(self, depth: int, genes: Genes, rng: Generator) -> Genes:
        places = rng.integers(self.sizes(genes))
        donors = np.full_like(genes, END)
        for row, kind in enumerate(self._kinds_at(genes, places).tolist()):
            codes = self._random(self._gives[kind], depth, 0, rng)
            donors[row, : len(codes)] = codes
        return self.graft_at(genes, places, donors, 0)

    def _jitter(self, constants: Constants, sigma: float, genes: Genes, rng: Generator) -> Genes:
        chosen = genes >= self.constant
        chosen &= np.arange(genes.shape[1]) == column(prefix.place_among(chosen, rng.random(len(genes))))
        moved = rng.normal(self.values(genes[chosen]), sigma).clip(constants.low, constants.high)
        children = genes.copy()
        children[chosen] = self.constant + constants.index(moved)
        return children

    def _random(self, kind: str, depth: int, full_to: int, rng: Generator) -> tuple[int, ...]:
        """A tree of at most `depth`, with only functions above the level `full_to` while there is room for them."""
        codes: list[int] = []
        awaited = [(kind, 0)]
        while awaited:
            kind, level = awaited.pop()
            functions, leaves = self._choices[kind]
            options = leaves if level == depth else functions if level < full_to and functions else functions + leaves
            code = options[int(rng.random() * len(options))]
            if len(codes) + len(awaited) + len(self._takes[code]) >= self.max_size:
                code = leaves[int(rng.random() * len(leaves))]
            awaited += [(argument, level + 1) for argument in reversed(self._takes[code])]
            if code == self.constant and self.constants:
                code += int(rng.random() * self.constants.count)
            codes.append(code)
        return tuple(codes)

    def _span(self, genes: Genes, places: ArrayLike) -> tuple[Indices, Indices]:
        starts = np.broadcast_to(np.asarray(places, np.intp), len(genes))
        if ((starts < 0) | (starts >= self.sizes(genes))).any():
            raise ValueError("a place must be within its tree")
        return starts, prefix.subtree_ends(self.arities(prefix.trimmed(genes)), starts)

    def _kinds_at(self, genes: Genes, places: ArrayLike) -> Indices:
        return np.asarray(self._kind[self.opcodes(genes[np.arange(len(genes)), np.asarray(places)])])

    @cached_property
    def _kind(self) -> Indices:
        """For each opcode, the first that gives the same kind."""
        return np.array([self._gives.index(kind) for kind in self._gives])

    @cached_property
    def _choices(self) -> dict[str, tuple[list[int], list[int]]]:
        """The opcodes of the functions and of the leaves that give each kind."""
        choices: dict[str, tuple[list[int], list[int]]] = {kind: ([], []) for kind in self._gives}
        for opcode, kind in enumerate(self._gives):
            choices[kind][opcode >= len(self.functions)].append(opcode)
        return choices
