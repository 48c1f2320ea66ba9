"""The epoch table, worked out again from each epoch's first weights when it is read."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mpcompile.learning.run import Record
from mpcompile.learning.values import floats
from mpcompile.model.names import counted

if TYPE_CHECKING:
    from mpcompile.learning.units.run import UnitRun


class History(Sequence[Record]):
    """A row for each presentation. In a batch the weights move on an epoch's last row."""

    def __init__(self, run: "UnitRun") -> None:
        self._run = run
        self._replayed: tuple[int, list[Record], Iterator[Record]] | None = None

    def __len__(self) -> int:
        return self._run.epochs * len(self._run.data)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[i] for i in place]
        epoch, row = divmod(place, len(self._run.data))
        if self._replayed is None or self._replayed[0] != epoch:
            self._replayed = epoch, [], self._rows(epoch)
        _, rows, rest = self._replayed
        while len(rows) <= row:
            rows.append(next(rest))
        return rows[row]

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self._run,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<History: {counted(len(self), 'row')}>"

    def _rows(self, epoch: int) -> Iterator[Record]:
        run, data = self._run, self._run.trainer.data
        offset = run.settings.book.offset
        for i, (nets, outputs, changes, weights) in enumerate(run.trainer.replay(run.path[epoch])):
            columns = {
                "net": nets,
                "output": outputs,
                "target": np.ma.array(floats(data.targets[i]), mask=~data.care[i]),
                "d_weights": changes[:, :-1],
                f"d_{offset}": changes[:, -1],
                "weights": weights[:, :-1],
                offset: weights[:, -1],
            }
            row = Record(epoch=epoch + 1, inputs=floats(data.inputs[i]).tolist())
            for name, values in columns.items():
                if run.bias is not None or not name.endswith(offset):
                    row[name] = values.tolist()[0] if data.single else values.tolist()
            yield row
