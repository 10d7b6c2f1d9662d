"""What `kbopt corpus` says about a text, for a person and for a script."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from kbopt.cli.drawing import isolated
from kbopt.cli.omissions import TOO_SMALL, omissions
from kbopt.cli.terminal import out, with_flags
from kbopt.text.alphabet import ZWNJ
from kbopt.text.changes import changes
from kbopt.text.corpus import Corpus
from kbopt.text.counts import Counts
from kbopt.text.persian.letters import AS_CLASSIC

_COMMONEST, _CHANGES_SHOWN, _SENDERS_SHOWN = 8, 5, 10


def summary_fields(corpus: Corpus) -> dict[str, Any]:
    letters, pairs = _letters_and_pairs(corpus.counts)
    folded, ignored, uncounted = changes(corpus.characters, corpus.stand_ins, corpus.counts.alphabet)
    return {
        "name": corpus.name,
        "letters": corpus.counts.letter_total,
        "pairs": corpus.counts.pair_total,
        "half_spaces": _half_spaces(corpus.counts),
        "full_stops": _full_stops(corpus.counts),
        "digest": corpus.counts.digest,
        "too_small": corpus.is_too_small,
        "commonest_letters": dict(letters.most_common(_COMMONEST)),
        "commonest_pairs": dict(pairs.most_common(_COMMONEST)),
        "formats": dict(corpus.formats.most_common()),
        "senders": [
            {"name": name, "share": share, "counted": counted} for name, share, counted in corpus.senders.shares()
        ],
        "folded": [{"from": typed, "to": counted, "count": n} for (typed, counted), n in folded.most_common()],
        "ignored": dict(ignored.most_common()),
        "uncounted": dict(uncounted.most_common()),
        "skipped": [each._replace(reason=with_flags(each.reason))._asdict() for each in corpus.skipped],
        "undecodable_bytes": corpus.undecodable_bytes,
    }


def print_summary(corpus: Corpus) -> None:
    letters, pairs = _letters_and_pairs(corpus.counts)
    folded, ignored, uncounted = changes(corpus.characters, corpus.stand_ins, corpus.counts.alphabet)
    rows = {
        "Corpus": corpus.name,
        "Read": ", ".join(f"{name} ({n:,} file{'s' * (n > 1)})" for name, n in corpus.formats.most_common()),
        "Senders": _first((_sender(*each) for each in corpus.senders.shares()), _SENDERS_SHOWN),
        "Letters": f"{letters.total():,}",
        "Pairs": f"{pairs.total():,}",
        "Half-spaces": f"{_half_spaces(corpus.counts):,}" if ZWNJ in corpus.counts.alphabet.chars else "",
        "Full stops": f"{_full_stops(corpus.counts):,}",
        "Commonest letters": _shares(letters),
        "Commonest pairs": _shares(pairs),
        "Folded": _first(f"{isolated(old)} → {isolated(new)} {n:,}" for (old, new), n in folded.most_common()),
        "Ignored marks": _first(f"{isolated(mark)} {n:,}" for mark, n in ignored.most_common()),
        "Not counted": ", ".join(f"{kind} {n:,}" for kind, n in uncounted.most_common()),
    }
    for title, text in rows.items():
        if text:
            out.print(f"{title:18} {text}")
    if notes := list(omissions(corpus)):
        out.print("\n" + "\n".join(notes))
    if corpus.is_too_small:
        out.print(f"\n{TOO_SMALL}")


def _sender(name: str, share: float, is_counted: bool) -> str:
    # The marks keep a right-to-left name in its place in the line.
    return f"\u200e{name}\u200e {share:.1%}{'' if is_counted else ' (left out)'}"


def _half_spaces(counts: Counts) -> int:
    return sum(int(n) for char, n in zip(counts.alphabet.chars, counts.singles, strict=False) if char == ZWNJ)


def _full_stops(counts: Counts) -> int:
    """A script may have a full stop of its own beside ASCII's."""
    named = zip(map(unicodedata.name, counts.alphabet.chars), counts.singles, strict=False)
    return sum(int(n) for name, n in named if name.endswith("FULL STOP"))


def _letters_and_pairs(counts: Counts) -> tuple[Counter[str], Counter[str]]:
    """For Persian, as the `classic` model counts them."""
    alphabet = counts.alphabet
    shown = alphabet.letters.translate(AS_CLASSIC) if alphabet.is_persian else alphabet.letters
    letters, pairs = Counter[str](), Counter[str]()
    for first, row in zip(shown, alphabet.letter_indices, strict=True):
        letters[first] += int(counts.singles[row])
        for second, column in zip(shown, alphabet.letter_indices, strict=True):
            pairs[first + second] += int(counts.pairs[row, column])
    return +letters, +pairs


def _shares(counts: Counter[str]) -> str:
    return "  ".join(f"{isolated(text)} {n / counts.total():.1%}" for text, n in counts.most_common(_COMMONEST))


def _first(items: Iterable[str], most: int = _CHANGES_SHOWN) -> str:
    shown = list(items)
    if len(shown) > most + 1:
        shown[most:] = [f"and {len(shown) - most} more"]
    return ",  ".join(shown)
