"""A model: which symbols count, how they sit on keycaps, and what each press costs."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, InstanceOf, model_validator

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.pair_table import LARGEST_COST, read_pair_table
from kbopt.cost.symbols import PersianSymbol, Symbols, alphabet_of, symbols_of
from kbopt.cost.terms import TABLE, TERMS
from kbopt.cost.touch import GRIPS, Touch
from kbopt.errors import InputError
from kbopt.files import Schema, Source, builtin_name, builtin_names, display_name, locate, read_stored
from kbopt.keyboard.geometry import DEFAULT_KEYBOARD, Finger, Key, Keyboard, load_keyboard
from kbopt.keyboard.keycaps import BLANK, Keycap, own_keycaps
from kbopt.keyboard.keys import ISO_KEY, KeyName
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import DEFAULT_STANDARD, PHONE_STANDARD, layout_source, read_layout
from kbopt.keyboard.rows import is_rows_file, read_rows
from kbopt.text.alphabet import Alphabet

MODEL_VERSION = 3


def _term(name: str) -> str:
    if name == "pair_table":
        raise ValueError("not a weight; move this line above [weights]")
    if name not in TERMS:
        raise ValueError(f"no such term; choose from {', '.join(TERMS)}")
    return name


# Bounded, so that no sum overflows and the proof's allowance for rounding stays meaningful.
Number = Annotated[float, Field(strict=True, ge=-1000, le=1000)]
PairCost = Annotated[float, Field(strict=True, ge=-LARGEST_COST, le=LARGEST_COST)]


class Strength(Schema):
    index: Number
    middle: Number
    ring: Number
    little: Number
    thumb: Number
    left: dict[Finger, Number] = Field(default_factory=dict, exclude_if=lambda fingers: not fingers)
    right: dict[Finger, Number] = Field(default_factory=dict, exclude_if=lambda fingers: not fingers)

    def of(self, key: Key) -> float:
        own = {"left": self.left, "right": self.right, "neither": {}}[key.hand]
        return own.get(key.finger, getattr(self, key.finger))


class Effort(Schema):
    modifier: Number
    bottom_row: Number
    strength: Strength
    keys: dict[KeyName, Number] = Field(default_factory=dict)


class _Costs(Schema):
    weights: dict[Annotated[str, AfterValidator(_term)], Number] = Field(min_length=1)
    effort: Effort | None = Field(default=None, exclude_if=lambda effort: effort is None)
    touch: Touch | None = Field(default=None, exclude_if=lambda touch: touch is None)
    """A phone's model has this, and a desktop's has `effort`."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.effort) == bool(self.touch):
            raise ValueError("effort: missing; add it" if not self.touch else "a phone has no effort; remove it")
        if stray := [term for term in self.weights if (term in GRIPS) != bool(self.touch)]:
            raise ValueError(f"weights.{stray[0]}: no term of a {'phone' if self.touch else 'desktop'}; remove it")
        return self


class _ModelFile(_Costs):
    symbols: Symbols[PersianSymbol]
    keyboard: str = DEFAULT_KEYBOARD
    pair_table: str | None = None


class Model(_Costs):
    symbols: Symbols[str]
    name: str
    keyboard: Keyboard
    pair_table: dict[KeyName, dict[KeyName, PairCost]] = Field(default_factory=dict, exclude_if=lambda rows: not rows)
    """For each first key, the cost of each second key. A pair that is left out costs nothing."""
    standard: InstanceOf[Layout] = Field(exclude=True)
    """The baseline of every ratio, and what a result is made from."""

    @property
    def for_standard(self) -> "Model":
        """This model, on the board that the standard is scored on: an ordinary one, if this one lacks its keys."""
        if self.touch:
            return self.for_layout(self.standard)
        if self.keyboard.keys.keys() >= set(self.standard.key_names):
            return self
        needs_iso_key = any(
            {place.key for place, char in self.standard.chars.items() if char == symbol} == {ISO_KEY}
            for symbol in self.counted
        )
        return self.model_copy(update={"keyboard": load_keyboard("iso" if needs_iso_key else DEFAULT_KEYBOARD)})

    def for_layout(self, layout: Layout) -> "Model":
        """A layout that needs keys which this board lacks is scored where the standard is. A screen takes any rows."""
        if layout.is_phone and not self.touch:
            raise InputError(
                f"{layout.name!r}: this layout is for a phone, and {self.name} for a desktop; give `model` phone."
            )
        if self.touch and not layout.is_phone:
            raise InputError(
                f"{layout.name!r}: this layout is for a desktop, and {self.name} for a phone; "
                f"give a phone's, such as {PHONE_STANDARD}, or `model` full."
            )
        if self.touch:
            return self.model_copy(update={"keyboard": self.keyboard.with_rows_for(layout.key_names)})
        cut_off = set(layout.chars.values()) - self.keyboard.reachable(layout.chars)
        return self.for_standard if layout == self.standard or (cut_off and cut_off & {*self.counted}) else self

    @property
    def has_usual_standard(self) -> bool:
        return layout_source(self.standard) in (DEFAULT_STANDARD, PHONE_STANDARD)

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(term for term in TERMS if term in self.weights)

    @property
    def counts_as(self) -> dict[str, str]:
        """For each character that is counted as another symbol, that symbol."""
        return {fold.char: fold.counts_as for fold in self.symbols.folds}

    @property
    def alphabet(self) -> Alphabet:
        """What text is counted over."""
        return alphabet_of(self.standard)

    @property
    def counted(self) -> tuple[str, ...]:
        """The symbols. A folded character may ride on a keycap, and a ligature may have one, but neither is counted."""
        chars = set(self.alphabet.chars) - self.counts_as.keys()
        return tuple(char for char in self.symbols.listed if char in chars)

    @property
    def keycaps(self) -> list[Keycap]:
        """One for each movable key."""
        keycaps = [Keycap(line.plain, line.shift or "") for line in self.symbols.keycaps]
        return keycaps + [BLANK] * (len(self.keyboard.movable) - len(keycaps))

    def layout(self, source: Source | Layout) -> Layout:
        """Any layout that a user names. What a file of rows leaves open comes from this model and its standard."""
        if not is_rows_file(source):
            return read_layout(source)
        rows = read_rows(Path(source), self.standard)
        if self.touch:
            return rows.on_phone(self.standard)
        return rows.on_desk(self.standard, self.keyboard, self.keycaps, self.counted)

    def keycaps_of(self, layout: Layout) -> list[Keycap]:
        """What a layout has on the movable keys."""
        return own_keycaps(layout, self.keyboard.movable, self.counted, self.counts_as)

    def key_effort(self, name: str) -> float:
        if self.effort is None:
            return 0.0
        if name in self.effort.keys:
            return self.effort.keys[name]
        key = self.keyboard.keys[name]
        strength = self.effort.strength.of(key)
        effort = strength * (1 + self.keyboard.reaches[name]) + (self.effort.bottom_row if key.row == "bottom" else 0)
        return round(effort, 1)


def load_model(
    source: Source | Model = DEFAULT_MODEL,
    keyboard: Source | Keyboard | None = None,
    standard: Source | Layout | None = None,
) -> Model:
    """A built-in model by name, or a model file. `keyboard` and `standard` replace the model's own."""
    model = source if isinstance(source, Model) else _read_model(source, keyboard)
    if isinstance(source, Model) and keyboard is not None:
        model = model.model_copy(update={"keyboard": load_keyboard(keyboard)})
    was_persian = model.alphabet.is_persian
    if standard is not None:
        model = model.model_copy(update={"standard": model.layout(standard)})
    if not (was_persian and model.alphabet.is_persian):
        model = model.model_copy(update={"symbols": symbols_of(model.standard, model.keyboard)})
    _check_fit(model)
    return model


def _read_model(source: Source, keyboard: Source | Keyboard | None) -> Model:
    path = locate(source, "model")
    stored = read_stored(path, "model", _ModelFile, version=MODEL_VERSION)
    if keyboard is None:
        keyboard = stored.keyboard if stored.keyboard in builtin_names("keyboard") else path.parent / stored.keyboard
    if (TABLE in stored.weights) != bool(stored.pair_table):
        raise InputError(f"{path}: pair_table and weights.{TABLE} need each other; give both, or neither.")
    return Model(
        name=builtin_name(source, "model") or display_name(source),
        keyboard=load_keyboard(keyboard),
        standard=read_layout(PHONE_STANDARD if stored.touch else DEFAULT_STANDARD),
        weights=stored.weights,
        pair_table=read_pair_table(path.parent / stored.pair_table) if stored.pair_table else {},
        effort=stored.effort,
        touch=stored.touch,
        symbols=Symbols[str].model_validate(stored.symbols.model_dump()),
    )


def _check_fit(model: Model) -> None:
    keycaps, keyboard = len(model.symbols.keycaps), model.keyboard
    if bool(keyboard.screen) != bool(model.touch):
        remedy = "give `model` phone" if keyboard.screen else "give a screen, such as phone"
        raise InputError(f"`keyboard`: {keyboard.name} and the model {model.name} are for different devices; {remedy}.")
    model.for_layout(model.standard)  # Refuses one for the other device.
    if keycaps > len(keyboard.movable):
        raise InputError(
            f"{model.name}: symbols.keycaps: {keycaps} keycaps for the {len(keyboard.movable)} movable keys of "
            f"{keyboard.name}; name fewer, by putting rare symbols on Shift of others."
        )
    known = {*keyboard.keys, *model.for_standard.keyboard.keys}
    for key in model.effort.keys if model.effort else ():
        if key not in known:
            raise InputError(f"{model.name}: effort.keys.{key}: no such key on {keyboard.name}; mend or remove it.")
    # One table of measurements serves boards with and without the ISO key.
    if unknown := set(model.pair_table).union(*model.pair_table.values()) - known - {ISO_KEY}:
        raise InputError(f"{model.name}: pair_table: no key {min(unknown)} on {keyboard.name}; mend or remove it.")
