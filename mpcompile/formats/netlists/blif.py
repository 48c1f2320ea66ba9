"""The Berkeley Logic Interchange Format: flattening its models into one circuit."""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from itertools import count

from mpcompile.errors import LimitError
from mpcompile.formats.lines import Lines, quoted
from mpcompile.formats.netlists.blif_models import Model, parse_models
from mpcompile.formats.netlists.signals import Netlist
from mpcompile.model.circuit import Circuit
from mpcompile.model.names import listed

MAX_COPIED = 5_000_000  # pins and table cells that instances may add to a file's own

Scope = Callable[[str], str]  # from a name in a model to its signal in the flat netlist


def read_blif(lines: Lines, top: str | None) -> Circuit:
    """Read the model `top`, by default the first."""
    models = parse_models(lines)
    top = next(iter(models)) if top is None else top
    if top not in models:
        raise lines.refusal(f"there is no model {quoted(top)}; the models are {listed([*models])}")
    _check_instances(lines, models, top)
    model, netlist = models[top], Netlist(lines)
    for name, line in model.inputs:
        netlist.input(name, line)
    for name, line in model.outputs:
        netlist.output(name, line)
    for name, line in model.clocks:
        netlist.clock_source(name, line)
    pending: list[tuple[Model, Scope]] = [(model, str)]
    dont_cares = {}
    if extra := model.dont_cares:
        shared = [name for name, _ in model.inputs] + [latch.name for latch in model.latches]
        pending.append((extra, scope := _scope({name: name for name in shared}, ".exdc")))
        driven = {table.signals[-1] for table in extra.tables}
        dont_cares = {name: scope(name) for name, _ in model.outputs if name in driven}
    copies = count(1)
    while pending:
        model, scope = pending.pop()
        for table in model.tables:
            *sources, name = map(scope, table.signals)
            netlist.gate(name, table, sources, table.line)
        for latch in model.latches:
            netlist.latch(scope(latch.name), scope(latch.source), latch.initial, latch.line)
            if latch.edge and latch.clock != "NIL":
                netlist.clock(scope(latch.clock), latch.edge == "re", latch.line)
        for instance in model.instances:
            pins = {port: scope(signal) for port, signal in instance.pins.items()}
            copy = f"{instance.model[:60]} #{next(copies)}"
            pending.append((models[instance.model], _scope(pins, copy)))
    return netlist.build(dont_cares)


def _scope(outer: dict[str, str], title: str) -> Scope:
    return lambda name: outer.get(name) or f"{name} in {title}"


def _check_instances(lines: Lines, models: dict[str, Model], top: str) -> None:
    """Refuse unknown models and ports, and a hierarchy that is endless or too large to flatten."""
    ports = {name: dict(m.inputs + m.outputs + m.clocks) for name, m in models.items()}
    uses: dict[str, list[str]] = {}
    pending = [top]
    while pending:
        if (name := pending.pop()) in uses:
            continue
        extra = models[name].dont_cares or Model()
        instances = models[name].instances + extra.instances
        for line, used, pins in instances:
            if used not in models:
                remedy = "define it in this file with .model"
                raise lines.error(line, f"there is no model {quoted(used)}", used, remedy)
            for port in pins:
                if port not in ports[used]:
                    problem = f"{quoted(used)} has no port {quoted(port)}"
                    raise lines.error(line, problem, port, f"it has {listed([*ports[used]])}")
        uses[name] = [instance.model for instance in instances]
        pending += uses[name]
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        raise lines.refusal(f"a model contains itself: {listed(error.args[1])}") from None
    own = {name: _size(models[name]) for name in order}
    flat: dict[str, int] = {}
    limit = sum(own.values()) + MAX_COPIED
    for name in order:
        flat[name] = own[name] + sum(map(flat.__getitem__, uses[name]))
        if flat[name] > limit:
            raise LimitError(
                f"{lines.origin}: the instances in {quoted(name)} unfold to more than the limit of "
                f"{MAX_COPIED:,} pins and table cells"
            )


def _size(model: Model) -> int:
    cells = sum(len(table.signals) * (1 + len(table.cubes)) for table in model.tables)
    return 1 + cells + 2 * len(model.latches) + sum(len(x.pins) for x in model.instances)
