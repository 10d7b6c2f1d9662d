"""What the page asks for, and from that the arguments of a run."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w
from pydantic import RootModel

from kbopt.app.refusals import blaming
from kbopt.app.shelf import Shelf
from kbopt.app.uploads import Upload
from kbopt.cost.model import MODEL_VERSION, Model, load_model
from kbopt.cost.terms import TABLE
from kbopt.errors import InputError
from kbopt.files import Schema, builtin_names, locate, read_stored, stamp
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.xkb import is_xkb_file
from kbopt.keyboard.xkb_sections import read_xkb_text
from kbopt.plan.together import latin_pins

MODEL_FILE, KEYBOARD_FILE, TABLE_FILE = "my-model.toml", "my-keyboard.toml", "my-pairs.csv"

_XKB_INCLUDE = re.compile(r'(?i)\b(?:include|augment|override|replace|alternate)(?:\s|//.*|#.*)*+"([^"]*)"')
# Such as "latin+ir(pes):2". With no dot and no leading slash, it stays within XKB's own folders.
_XKB_NAMES = re.compile(r"(?:[\w+|():-]|(?<=\w)/)*")


class Job(Schema):
    """A text, layout, model or keyboard is a built-in name or the id of an upload, and never a path."""

    text: str
    senders: tuple[str, ...]
    known: str
    moves: int | None
    """None for any number."""
    keep_latin: bool
    pins: dict[str, str]
    model: str
    keyboard: str | None
    pair_table: str | None
    weights: dict[str, float]
    """Those that differ from the model's."""
    max_loads: dict[str, float]
    time_limit: float

    @property
    def costs_field(self) -> str:
        """The one to blame for costs that cannot be used."""
        return "weights" if self.weights else "model"


@dataclass(frozen=True)
class Setup:
    job: Job
    model: Model
    known: Layout
    files: dict[str, bytes]
    """What the model was read from, unless that is built in."""

    @property
    def start(self) -> Layout | None:
        """A phone keeps the rows that its user knows, however many letters move."""
        return None if self.job.moves is None and not self.known.is_phone else self.known

    @property
    def pins(self) -> dict[str, str]:
        pins = self.job.pins
        return (latin_pins(self.start, self.model, pins) if self.start and self.job.keep_latin else {}) | pins


def set_up(job: Job, uploads: Shelf[Upload], scratch: Path) -> Setup:
    with TemporaryDirectory(dir=scratch) as name:
        folder = Path(name)
        with blaming(job.costs_field, folder):
            model = _model(job, uploads, folder)
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        # Two levels down, since an XKB file's includes are looked for in the folder above its own.
        (folder := folder / "xkb" / "given").mkdir(parents=True)
        with blaming("from_layout", folder):
            known = model.layout(_layout_source(job.known, uploads, folder))
            model.for_layout(known)  # Refuses one for the other device.
            if not known.speaks(model.standard.language):
                raise InputError(f"{known.name}: not a Persian layout; for other languages, use the command line.")
    return Setup(job, model, known, files)


def _model(job: Job, uploads: Shelf[Upload], folder: Path) -> Model:
    """A model that is not built in is written anew, so that it names no file but those beside it."""

    def written(upload: str, name: str) -> Path:
        (folder / name).write_bytes(uploads[upload].content)
        return folder / name

    is_builtin, keyboards = job.model in builtin_names("model"), builtin_names("keyboard")
    with blaming("keyboard"):
        keyboard = job.keyboard if job.keyboard in (None, *keyboards) else written(str(job.keyboard), KEYBOARD_FILE)
    if is_builtin and not (job.weights or job.pair_table):
        with blaming("keyboard"):
            return load_model(job.model, keyboard)

    path = locate(job.model, "model") if is_builtin else written(job.model, MODEL_FILE)
    fields = read_stored(path, "model", RootModel[dict[str, Any]], version=MODEL_VERSION).root
    if keyboard:
        fields["keyboard"] = Path(keyboard).name
    elif fields.get("keyboard") not in (None, *keyboards):
        raise InputError("The model names a keyboard file; choose that file here, or a built-in keyboard.", "keyboard")
    if job.pair_table:
        fields["pair_table"] = written(job.pair_table, TABLE_FILE).name
    elif "pair_table" in fields:
        raise InputError("The model names a table of pairs; choose that file here.", "pair_table")
    if isinstance(weights := fields.get("weights"), dict):
        fields["weights"] = ({TABLE: 1.0} if job.pair_table else {}) | weights | job.weights
    (folder / MODEL_FILE).write_bytes(tomli_w.dumps(stamp("model", MODEL_VERSION) | fields).encode())
    return load_model(folder / MODEL_FILE)


def _layout_source(known: str, uploads: Shelf[Upload], folder: Path) -> str | Path:
    if known in builtin_names("layout"):
        return known
    name, content = uploads[known]
    try:
        (path := folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"{name}: cannot be taken in ({error.strerror}); give it a shorter name.") from error
    if is_xkb_file(path) and not all(map(_XKB_NAMES.fullmatch, _XKB_INCLUDE.findall(read_xkb_text(path)))):
        raise InputError(f"{name}: it includes a file by its path; include only the system's layouts, by name.")
    return path
