"""Runs a script from the zip file for Windows, which says itself what it changes."""

import os
import subprocess
import tempfile
from pathlib import Path

from kbopt.errors import InputError
from kbopt.export.archive import unzipped
from kbopt.files import write_file


def run(archive: bytes, script: str) -> None:
    with tempfile.TemporaryDirectory(prefix="kbopt-", ignore_cleanup_errors=True) as folder:
        for name, content in unzipped(archive).items():
            write_file(Path(folder, name), content)
        # The folder stays out of the command, because cmd would take & or % in its name for syntax.
        command = [os.environ.get("COMSPEC", "cmd.exe"), "/d", "/c", f".\\{script}", "/quiet"]
        if subprocess.run(command, cwd=folder).returncode:
            raise InputError(f"{script} did not run to its end; mend what it names above, and try again.")
