"""What keeps every command from writing over its own inputs."""

from pathlib import Path
from typing import Any

from typer.core import TyperCommand


class GuardedCommand(TyperCommand):
    """Guards each file that is read through `kbopt.files`, and from the start every value whose metavar says CORPUS."""

    def invoke(self, context: Any) -> Any:
        from kbopt.files import guarding_inputs

        sources: list[str] = []
        for parameter in self.params:
            if "CORPUS" in (parameter.metavar or "") and (value := context.params.get(parameter.name)):
                sources += [value] if isinstance(value, str) else value
        with guarding_inputs(_paths(sources) if sources else ()):
            return super().invoke(context)


def _paths(sources: list[str]) -> list[Path]:
    from kbopt.text.corpus import BUILTIN_CORPORA, STANDARD_INPUT

    return [Path("/dev/stdin" if each == STANDARD_INPUT else each) for each in sources if each not in BUILTIN_CORPORA]
