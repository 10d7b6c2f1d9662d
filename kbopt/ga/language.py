"""The programs that some functions and terminals allow: their codes, their text and their meaning."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from math import inf, isfinite
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbopt.ga import prefix
from kbopt.ga.checks import check_count, check_range
from kbopt.ga.population import Costs, Genes, Indices
from kbopt.ga.prefix import END
from kbopt.ga.primitives import NUMBER, Constants, Function, Terminal

type Program = Callable[[Any], Any]
"""Gives a value for a state: the variables, or a world to act on."""

DEEPEST = 200  # Running a program takes up to three Python frames a level.


class OutOfSteps(RuntimeError):
    """A program ran for longer than it was allowed."""


class Language:
    """A tree is a row of `max_size` int32 codes in prefix order, filled with END (-1). A lone terminal has depth 0.

    A code is a place in `names`: the functions as given, then the terminals. Codes from `constant` up are numbers.
    The root gives the same kind as the first function.
    """

    def __init__(
        self,
        functions: Iterable[Function],
        terminals: Iterable[Terminal | str],
        constants: Constants | None = None,
        *,
        max_depth: int = 17,
        max_size: int = 100,
    ) -> None:
        self.functions = tuple(functions)
        self.terminals = tuple(Terminal(one) if isinstance(one, str) else one for one in terminals)
        self.constants, self.max_depth, self.max_size = constants, max_depth, max_size
        check_count("the number of functions", len(self.functions), 1)
        check_count("max_size", max_size, 1)
        check_count("max_depth", max_depth)
        check_range("max_depth", max_depth, high=DEEPEST)
        named: list[Function | Terminal] = [*self.functions, *self.terminals]
        self.names = tuple(one.name for one in named)
        self.constant = len(named)
        if twice := [name for name in self.names if self.names.count(name) > 1]:
            raise ValueError(f"two functions or terminals are named {twice[0]}")
        self.root = self.functions[0].gives
        self._gives = [one.gives for one in named] + ([constants.gives] if constants else [])
        self._takes = [one.arguments for one in self.functions] + [()] * (len(self._gives) - len(self.functions))
        if unending := {self.root}.union(*self._takes) - set(self._gives[len(self.functions) :]):
            raise ValueError(f"a tree could not end: add a terminal or constants that give the kind {min(unending)!r}")
        self.arity = np.array([*map(len, self._takes), 0], np.int32)
        """By opcode; the last entry is END's."""

    def opcodes(self, genes: Genes) -> Genes:
        """The codes, with `constant` for every number. With `values` and `arity`, all that a compiled kernel needs."""
        return np.asarray(np.minimum(genes, self.constant))

    def values(self, genes: Genes) -> NDArray[np.float64]:
        """The number at each node; 0 where there is none."""
        if not self.constants:
            return np.zeros(genes.shape)
        return np.where(genes >= self.constant, self.constants.value(genes - self.constant), 0.0)

    def arities(self, genes: Genes) -> Genes:
        return np.asarray(self.arity[self.opcodes(genes)])

    def sizes(self, genes: Genes) -> Indices:
        return prefix.sizes(genes)

    def depths(self, genes: Genes) -> Indices:
        rows = prefix.trimmed(np.atleast_2d(genes))
        return np.asarray(prefix.levels(self.arities(rows), rows != END).max(axis=1).reshape(genes.shape[:-1]))

    def fold[T](self, tree: Genes, leaf: Callable[[Terminal | float], T], branch: Callable[..., T]) -> T:
        """Work upward, by `leaf(terminal or number)` and `branch(function, *its arguments' results)`."""
        stack: list[T] = []
        for code in tree[tree != END][::-1].tolist():
            if code < len(self.functions):
                stack.append(branch(self.functions[code], *[stack.pop() for _ in self._takes[code]]))
            elif code >= self.constant and self.constants:
                stack.append(leaf(self.constants.value(code - self.constant)))
            else:
                stack.append(leaf(self.terminals[code - len(self.functions)]))
        return stack.pop()

    def to_string(self, tree: Genes) -> str:
        """An S-expression, such as (+ x (sin 0.5))."""
        return self.fold(
            tree,
            lambda leaf: leaf.name if isinstance(leaf, Terminal) else repr(leaf).removesuffix(".0"),
            lambda function, *arguments: f"({function.name} {' '.join(arguments)})",
        )

    def from_strings(self, texts: Iterable[str]) -> Genes:
        return np.array([self.parse(text) for text in texts], np.int32).reshape(-1, self.max_size)

    def parse(self, text: str) -> Genes:
        """The tree of an S-expression."""
        codes: list[int] = []
        # What must come, last first: a subtree of some kind, or (None) the parenthesis that closes a function.
        awaited: list[tuple[str | None, str]] = [(self.root, "the program")]
        for opening, word in re.findall(r"(\(\s*)?([^\s()]+|[()])", text):
            if not awaited:
                raise ValueError(f"{word!r} comes after the end of the program")
            kind, owner = awaited.pop()
            if opening and word in "()":
                raise ValueError("a function's name must follow '('")
            if (kind is None) != (word == ")"):
                raise ValueError(f"{owner} has too {'many' if kind is None else 'few'} arguments")
            if kind is not None:
                codes.append(self._code(word))
                opcode = min(codes[-1], self.constant)
                if bool(opening) != bool(takes := self._takes[opcode]):
                    raise ValueError(f"{word} is {'no' if opening else 'a'} function; only functions follow '('")
                if self._gives[opcode] != kind:
                    raise ValueError(f"{word} gives the kind {self._gives[opcode]!r}, but {owner} needs {kind!r}")
                awaited += [(argument, word) for argument in (None, *reversed(takes)) if takes]
        if awaited:
            raise ValueError(f"the text ends before {awaited[-1][1]} does")
        if len(codes) > self.max_size or self.depths(np.array(codes)) > self.max_depth:
            raise ValueError(f"the program has over {self.max_size} nodes or is over {self.max_depth} deep")
        return np.array(codes + [END] * (self.max_size - len(codes)), np.int32)

    def _code(self, word: str) -> int:
        if word in self.names:
            return self.names.index(word)
        if not (self.constants and NUMBER.fullmatch(word)):
            raise ValueError(f"{word!r} is not one of {' '.join(self.names)}")
        index = self.constants.index(float(word))
        if not 0 <= index < self.constants.count or self.constants.value(index) != float(word):
            raise ValueError(f"{word} is not among the {self.constants}")
        return self.constant + int(index)

    def program(self, tree: Genes, steps: int = 10_000) -> Program:
        """The tree as a function of the state. Arguments are evaluated from left to right.

        Each time that a lazy function evaluates an argument is a step. A call that needs more raises OutOfSteps.
        """
        check_count("steps", steps)
        left = steps

        def metered(argument: Program, state: Any) -> Any:
            nonlocal left
            if (left := left - 1) < 0:
                raise OutOfSteps(f"the program took more than {steps} steps")
            return argument(state)

        def branch(function: Function, *arguments: Program) -> Program:
            if (apply := function.apply) is None:
                raise ValueError(f"{function.name} cannot be run; give it a function to apply")
            if function.lazy:
                delayed = [partial(metered, argument) for argument in arguments]
                return lambda state: apply(state, *delayed)
            return lambda state: apply(*[argument(state) for argument in arguments])

        def run(state: Any) -> Any:
            nonlocal left
            left = steps
            return root(state)

        root = self.fold(tree, _leaf_program, branch)
        return run

    def each(self, cost: Callable[[Program], float], steps: int = 10_000) -> Callable[[Genes], Costs]:
        """Score by `cost(program)`, once for equal trees. Failed arithmetic, or running out of steps, costs inf."""
        return partial(self._each, cost, steps)

    def _each(self, cost: Callable[[Program], float], steps: int, genes: Genes) -> Costs:
        known: dict[bytes, float] = {}
        costs = np.empty(len(genes))
        with np.errstate(all="ignore"):
            for row, tree in enumerate(genes):
                if (key := tree.tobytes()) not in known:
                    known[key] = _finite_cost(cost, self.program(tree, steps))
                costs[row] = known[key]
        return costs

    def outputs(self, genes: Genes, state: Any, points: int) -> NDArray[np.float64]:
        """Each tree's value at many points, given terminals that are arrays; NaN where any node is not finite.

        For functions that work element by element, as numpy's do. Each is called once a level, for all trees.
        """
        functions = [function.apply for function in self.functions if function.apply and not function.lazy]
        if len(functions) < len(self.functions):
            raise ValueError("outputs needs functions that have an apply and are not lazy")
        leaves = [_leaf_program(terminal)(state) for terminal in self.terminals]
        rows = prefix.trimmed(genes)
        present = rows != END
        codes, levels = rows[present], prefix.levels(self.arities(rows), present)[present]
        below = np.empty((0, points))
        for level in range(levels.max(initial=0), -1, -1):
            nodes = codes[levels == level]
            # The level below holds just these nodes' arguments, in the same order.
            arities = self.arities(nodes)
            first_argument = arities.cumsum() - arities
            here = np.repeat(self.values(nodes)[:, None], points, axis=1)
            for code, leaf in enumerate(leaves, len(functions)):
                here[nodes == code] = leaf
            for code, apply in enumerate(functions):
                if (at := np.flatnonzero(nodes == code)).size:
                    arguments = [below[first_argument[at] + n] for n in range(self.arity[code])]
                    with np.errstate(all="ignore"):
                        here[at] = np.where(np.isnan(sum(arguments)), np.nan, apply(*arguments))
            here[np.isinf(here)] = np.nan  # Or 1 / (1 / 0) would pass for 0.
            below = here
        return below


def _leaf_program(leaf: Terminal | float) -> Program:
    if isinstance(leaf, Terminal):
        return leaf.read or itemgetter(leaf.name)
    return lambda state: leaf


def _finite_cost(cost: Callable[[Program], float], program: Program) -> float:
    def run(state: Any) -> Any:
        try:
            return program(state)
        except ValueError as error:  # How `math` refuses log(0) and sin(inf). One from `cost` itself is a bug.
            raise ArithmeticError from error

    try:
        found = float(cost(run))
    except (ArithmeticError, OutOfSteps):
        return inf
    return found if isfinite(found) else inf
