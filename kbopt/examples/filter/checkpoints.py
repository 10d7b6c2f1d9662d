"""A search on disk: a zip archive of `run.json` and each deme's programs, which would be too large as JSON.

Costs are not stored but found again, and the random numbers follow from the seed and the epoch.
"""

import io
import json
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from kbopt import ga
from kbopt.errors import InputError
from kbopt.examples.filter.growth import TREES, well_formed
from kbopt.examples.filter.search import INTERVAL, Search, islands
from kbopt.files import Schema, read_stored, stamp, write_file

KIND, VERSION = "filter-checkpoint", 1
HEADER, CODE = "run.json", np.dtype("<i2")


class _Header(Schema):
    seed: int
    demes: int
    size: int
    epoch: int
    errors: list[float]
    unsimulated: list[float]


def save(search: Search, path: Path, *, force: bool) -> None:
    header = _Header(
        seed=search.state.seed,
        demes=search.demes,
        size=search.size,
        epoch=search.state.epoch,
        errors=search.errors.tolist(),
        unsimulated=search.unsimulated.tolist(),
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(HEADER, json.dumps(stamp(KIND, VERSION) | header.model_dump()))
        for number, deme in enumerate(search.state.demes):
            archive.writestr(f"deme-{number}", deme.genes.astype(CODE).tobytes())
    write_file(path, content.getvalue(), force=force)


def load(path: Path, seed: int, demes: int, size: int) -> Search:
    """The search in a file, which must be of a run with these settings."""
    try:
        with zipfile.ZipFile(path) as archive:
            # A member opens as a file does, which is all that read_stored asks.
            member = cast(Path, zipfile.Path(archive, archive.getinfo(HEADER).filename))
            header = read_stored(member, KIND, _Header, version=VERSION, syntax="JSON")
            if (header.seed, header.demes, header.size) != (seed, demes, size):
                raise InputError(
                    f"{path}: the checkpoint of another run; resume it with --seed {header.seed} "
                    f"--demes {header.demes} --size {header.size}, or name a new file."
                )
            genes = [_programs(archive, number, size) for number in range(demes)]
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); give a checkpoint or a new name.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise _unusable(path) from error
    if not all(map(well_formed, genes)) or {len(header.errors), len(header.unsimulated)} != {
        header.epoch * INTERVAL + 1
    }:
        raise _unusable(path)
    state = replace(islands(size).start(genes, seed), epoch=header.epoch)
    return Search(state, np.array(header.errors), np.array(header.unsimulated))


def _programs(archive: zipfile.ZipFile, number: int, size: int) -> ga.Genes:
    with archive.open(f"deme-{number}") as member:
        content = member.read(size * TREES.max_size * CODE.itemsize + 1)  # Reaching the end tests the checksum.
    return np.frombuffer(content, CODE).reshape(size, TREES.max_size).astype(np.int32)


def _unusable(path: Path) -> InputError:
    return InputError(f"{path}: not a checkpoint of this example, or a damaged one; name a new file to start afresh.")
