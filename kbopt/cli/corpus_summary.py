"""What `kbopt corpus` says about a text, for a person and for a script."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from kbopt.cli.drawing import isolated
from kbopt.cli.omissions import TOO_SMALL, omissions
from kbopt.cli.terminal import out
from kbopt.text.alphabet import AS_LETTERS, COUNTED
from kbopt.text.changes import changes
from kbopt.text.corpus import Corpus
from kbopt.text.counts import Counts

_COMMONEST, _CHANGES_SHOWN = 8, 5
_CLASSIC = str.maketrans("آئ", "ای")


def summary_fields(corpus: Corpus) -> dict[str, Any]:
    letters, pairs = _letters_and_pairs(corpus.counts)
    folded, ignored, uncounted = changes(corpus.characters)
    return {
        "name": corpus.name,
        "letters": corpus.counts.letter_total,
        "pairs": corpus.counts.pair_total,
        "digest": corpus.counts.digest,
        "too_small": corpus.is_too_small,
        "commonest_letters": dict(letters.most_common(_COMMONEST)),
        "commonest_pairs": dict(pairs.most_common(_COMMONEST)),
        "formats": dict(corpus.formats.most_common()),
        "folded": [{"from": typed, "to": counted, "count": n} for (typed, counted), n in folded.most_common()],
        "ignored": dict(ignored.most_common()),
        "uncounted": dict(uncounted.most_common()),
        "skipped": [skipped._asdict() for skipped in corpus.skipped],
        "undecodable_bytes": corpus.undecodable_bytes,
    }


def print_summary(corpus: Corpus) -> None:
    letters, pairs = _letters_and_pairs(corpus.counts)
    folded, ignored, uncounted = changes(corpus.characters)
    rows = {
        "Corpus": corpus.name,
        "Read": ", ".join(f"{name} ({n:,} file{'s' * (n > 1)})" for name, n in corpus.formats.most_common()),
        "Letters": f"{letters.total():,}",
        "Pairs": f"{pairs.total():,}",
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


def _letters_and_pairs(counts: Counts) -> tuple[Counter[str], Counter[str]]:
    """As the `classic` model counts them."""
    letters, pairs = Counter[str](), Counter[str]()
    for first in AS_LETTERS:
        row = COUNTED.index(first)
        letters[first.translate(_CLASSIC)] += int(counts.singles[row])
        for second in AS_LETTERS:
            pairs[(first + second).translate(_CLASSIC)] += int(counts.pairs[row, COUNTED.index(second)])
    return +letters, +pairs


def _shares(counts: Counter[str]) -> str:
    return "  ".join(f"{isolated(text)} {n / counts.total():.1%}" for text, n in counts.most_common(_COMMONEST))


def _first(items: Iterable[str]) -> str:
    shown = list(items)
    if len(shown) > _CHANGES_SHOWN + 1:
        shown[_CHANGES_SHOWN:] = [f"and {len(shown) - _CHANGES_SHOWN} more"]
    return ",  ".join(shown)
