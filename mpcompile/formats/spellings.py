"""Stand-ins for names that BLIF or Verilog cannot spell, such as one with a space.

A comment records each stand-in, so that a file read back here has the names that it began with.
"""

import json
import re
from collections.abc import Iterable

from mpcompile.model.circuit import Circuit

_NOTE = re.compile(r'(?m)^(?:#|//) (\S+) stands for ("(?:[^"\\\x00-\x1f]|\\["\\])+")$')


class Spellings:
    """Gives out identifiers, each once; a name that can be spelt as it is has first claim."""

    def __init__(self, names: Iterable[str], forbidden: str) -> None:
        self._forbidden = re.compile(forbidden)
        self._claimed = set(names)
        self._used: set[str] = set()
        self._suffixes: dict[str, int] = {}
        self._stand_ins: dict[str, str] = {}

    def port(self, name: str) -> str:
        if (spelling := self.inner(name)) != name:
            self._stand_ins[spelling] = name
        return spelling

    def inner(self, name: str) -> str:
        spelling = stem = self._forbidden.sub("_", name)
        while spelling in self._used or (spelling != name and spelling in self._claimed):
            self._suffixes[stem] = self._suffixes.get(stem, 1) + 1
            spelling = f"{stem}_{self._suffixes[stem]}"
        self._used.add(spelling)
        return spelling

    def notes(self, comment: str) -> list[str]:
        return [
            f"{comment} {spelling} stands for {json.dumps(name, ensure_ascii=False)}\n"
            for spelling, name in self._stand_ins.items()
        ]


def with_original_names(circuit: Circuit, text: str) -> Circuit:
    names = {spelling: json.loads(name) for spelling, name in _NOTE.findall(text)}
    if not names:
        return circuit
    return circuit.replace(
        inputs=[names.get(name, name) for name in circuit.inputs],
        outputs=[names.get(name, name) for name in circuit.outputs],
    )
