"""The counting loops: code points to a stream of symbols, and that stream to trigram counts.

Hot indices are cast to unsigned, which spares numba's check for negative ones.
"""

import numpy as np
from numpy.typing import NDArray

from kbopt.compiling import compiled
from kbopt.text.tokens import END, FOREIGN, INDEX, INDEX_SHIFT, KIND_SHIFT, LINE_END, OWN, OWNER, SYMBOL, Kind, Tokens

ASTRAL = 0xFFFF  # No character itself. Those above it, mostly emoji, are tallied under it.
LONGEST_SEQUENCE = 4
UNSETTLED = 2
"""A later combining mark can change the stream this far from its end."""
_BLOCK = 1024


@compiled
def next_owner(code_points: NDArray[np.uint32], start: int, tokens: Tokens) -> int:
    """`OWN` if the line's next letter is the alphabet's, else `FOREIGN`; `LINE_END` if the text runs out first."""
    for place in range(start, len(code_points)):
        owner = tokens[code_points[place]] & OWNER
        if owner:
            return OWN if owner == OWN else FOREIGN
    return LINE_END


@compiled
def append_symbols(
    tokens: Tokens,
    sequences: Tokens,
    joined: Tokens,
    is_letter: NDArray[np.bool_],
    half_space: int,
    gap: int,
    code_points: NDArray[np.uint32],
    stream: NDArray[np.uint8],
    stand_ins: NDArray[np.int64],
    length: int,
    owner: int,
    cluster: int,
    stand_in: int,
) -> tuple[int, int, int, int, int]:
    """Extend `stream[:length]`, which is not empty. Return the number of code points read, and the last four anew.

    `cluster` is what a combining mark would join, and `stand_in` the token of a run of stand-ins that follows a letter.
    Reading stops early where a line has had no letter yet, and the rest of the text does not say who owns its marks.
    Each run that became a half-space is tallied in `stand_ins`.
    """
    read = 0
    while read < len(code_points):
        if not stand_in:
            # Plain characters get a loop of their own, small enough to stay in registers.
            first, after_gap = read, int(stream[length - 1] == gap)
            while read < len(code_points):
                plain = tokens[code_points[np.uint64(read)]]
                if plain >= 1 << KIND_SHIFT:
                    break
                read += 1
                # No branch on gaps, which come too irregularly to predict: a second one is written and not kept.
                is_gap = int(np.uint8(plain) == np.uint8(gap))
                stream[np.uint64(length)] = plain
                length += 1 - (is_gap & after_gap)
                after_gap = is_gap
            if read > first:
                cluster = tokens[code_points[read - 1]] >> INDEX_SHIFT
            for place in range(read - 1, first - 1, -1):
                if tokens[code_points[place]] & OWNER:
                    owner = tokens[code_points[place]] & OWNER
                    break
            if read == len(code_points):
                break

        if owner == LINE_END:
            owner = next_owner(code_points, read, tokens)
            if owner == LINE_END:
                break
        current, following = int(tokens[code_points[read]]), 0
        read += 1
        if current >> KIND_SHIFT == Kind.SEQUENCE.value:
            following = current >> INDEX_SHIFT & INDEX
            current, following = int(sequences[following]), following + 1

        while current != END:
            kind, index, symbol = current >> KIND_SHIFT, current >> INDEX_SHIFT & INDEX, current & SYMBOL
            if kind == Kind.COMBINING.value:
                if cluster:
                    stream[length - 1 - int(stream[length - 1] == gap)] = joined[cluster, index] & SYMBOL
                    cluster = joined[cluster, index] >> INDEX_SHIFT
            elif kind >= Kind.UNSEEN_STAND_IN.value and is_letter[stream[length - 1]]:
                # A spacing stand-in has the larger token, so one of them in the run makes it a gap at worst.
                stand_in, cluster = max(stand_in, current), 0
            elif kind == Kind.UNSEEN.value or kind == Kind.UNSEEN_STAND_IN.value:
                cluster = 0
            else:
                if stand_in and is_letter[symbol]:
                    stream[length] = half_space
                    length += 1
                    stand_ins[stand_in >> INDEX_SHIFT & INDEX] += 1
                elif stand_in >> KIND_SHIFT == Kind.SPACING_STAND_IN.value:
                    stream[length] = gap
                    length += 1
                stand_in, owner = 0, current & OWNER or owner
                if kind == Kind.ASCII_MARK.value and owner != OWN:
                    symbol = gap
                if symbol != gap or stream[length - 1] != gap:
                    stream[length] = symbol
                    length += 1
                if kind != Kind.SPACING_COMBINING.value:
                    cluster = index if kind == Kind.PLAIN.value else 0
            current, following = int(sequences[following]), following + 1
    return read, length, owner, cluster, stand_in


@compiled
def add_code_points(code_points: NDArray[np.uint32], seen: NDArray[np.int64]) -> NDArray[np.int64]:
    """Tally them in `seen`, or in a longer copy. Room for every character would cost more than a small file does."""
    if len(seen) <= ASTRAL:
        highest = np.uint32(0)
        for place in range(len(code_points)):
            highest = max(highest, code_points[place])
        if highest >= len(seen):
            longer = np.zeros(min(int(highest), ASTRAL) + 1, np.int64)
            for code_point in range(len(seen)):
                longer[code_point] = seen[code_point]
            seen = longer
    for place in range(len(code_points)):
        seen[min(code_points[place], np.uint32(ASTRAL))] += 1
    return seen


@compiled
def add_trigrams(stream: NDArray[np.uint8], times: int, table: NDArray[np.int64]) -> None:
    size, flat = np.uint32(len(table)), table.reshape(-1)
    cells = np.empty(_BLOCK, np.uint32)
    for start in range(0, len(stream) - 2, _BLOCK):
        block = stream[start : start + _BLOCK + 2]
        # On its own, and in 32 bits, this loop runs on vector instructions.
        for place in range(len(block) - 2):
            cells[place] = np.uint32(np.uint32(block[place] * size) + block[place + 1]) * size + block[place + 2]
        for place in range(len(block) - 2):
            flat[cells[place]] += times


@compiled
def add_pairs(stream: NDArray[np.uint8], times: int, pairs: NDArray[np.int64]) -> None:
    """Count the last two symbols of each trigram."""
    for place in range(2, len(stream)):
        pairs[stream[place - 1], stream[place]] += times
