"""A source's texts to counts, or to the reason why it gives none."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from kbopt.reading.decoding import check_encoding
from kbopt.reading.refusals import AlreadyRead, Hidden, NoText, TooLarge, Unreadable
from kbopt.reading.typed import EMPTY, WORD_LIST, Choices, Typed
from kbopt.text.alphabet import Alphabet
from kbopt.text.tally import Tally
from kbopt.text.total import Total

if TYPE_CHECKING:
    from kbopt.reading.walk import Holder, Opened, Walk


class Loader:
    """A file is counted whole or not at all, and so is an archive. Each comes after `position` symbols of others."""

    def __init__(self, alphabet: Alphabet, choices: Choices, progress: Callable[[str], None] | None = None) -> None:
        if choices.encoding is not None:
            check_encoding(choices.encoding)
        self.alphabet, self.choices, self._progress = alphabet, choices, progress
        self._has_counted = False

    @cached_property
    def walk(self) -> "Walk":
        from kbopt.reading.walk import Walk  # Ready counts need neither the readers nor numba.

        return Walk(self.choices, self._progress or (lambda _: None))

    def count(self, opened: "Opened", position: int) -> Total:
        with opened as found:
            total = self.count_typed(found, position) if isinstance(found, Typed) else self._count_all(found, position)
        self._has_counted = True
        return total

    def count_typed(self, typed: Typed, position: int) -> Total:
        from kbopt.text.counting import count_pieces, count_words
        from kbopt.text.plausibility import fault

        if typed.format == EMPTY:
            raise NoText(f"holds no {self.alphabet.its_text}; it is empty")
        if typed.format == WORD_LIST:
            total = count_words(typed.words, self.alphabet)
        else:
            total = count_pieces(typed.pieces, self.alphabet, position)
        total.formats[typed.format], total.senders, text = 1, typed.senders, typed.decoded
        total.undecodable_bytes = text.undecodable_bytes if text else 0
        reason = fault(total.tally.pairs(), total.characters, self.alphabet, is_guessed=bool(text and text.is_guessed))
        if isinstance(reason, NoText) and total.senders.left_out:
            # A chat is sound even if the chosen senders have little or no part in it.
            return Total(Tally(self.alphabet), formats=total.formats, senders=total.senders)
        if isinstance(reason, NoText) and text and text.named:
            raise NoText(f"holds no {self.alphabet.its_text}; check that it is in {text.named}, and check `standard`")
        if reason:
            raise reason
        return total

    def _count_all(self, holder: "Holder", position: int) -> Total:
        total = Total(Tally(self.alphabet))
        for name, opened in holder.files:
            try:
                if isinstance(opened, Unreadable):
                    raise opened
                total.add(self.count(opened, position + total.symbols))
            except Unreadable as error:
                if isinstance(error, TooLarge) and holder.kind == "archive":
                    raise
                # A copy, since the original's traceback keeps the whole file's reading in memory.
                total.skipped.append((name, type(error)(*error.args)))
        if total.formats or (self._has_counted and any(isinstance(why, AlreadyRead) for _, why in total.skipped)):
            return total
        cause = "; give one with text files in it"
        if skipped := total.skipped:
            name, reason = min(skipped, key=lambda each: isinstance(each[1], Hidden))
            cause = f" ({len(skipped) - 1:,} more skipped)" * (len(skipped) > 1) + f". {name}: {reason}"
        raise NoText(f"this {holder.kind} holds no {self.alphabet.its_text}{cause}")
