"""A network as Verilog, one line a neuron: its settled function, or clocked and exact in time."""

import re
from collections.abc import Iterator, Sequence

from mpcompile.errors import Error
from mpcompile.formats.spellings import Spellings
from mpcompile.model.network import BIAS, Network

_NOT_IN_VERILOG = r'[\s`"]|(?<=/)[/*]'  # a preprocessor sees these even in an escaped name
_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_KEYWORD = re.compile(
    r"""accept_on|alias|always(_comb|_ff|_latch)?|and|assert|assign|assume|automatic|before|begin
    |bind|bins|binsof|bit|bool|break|buf|byte|case[xz]?|cell|chandle|checker|class|clocking|config
    |const|constraint|context|continue|cover(group|point)?|cross|deassign|default|defparam|design
    |disable|dist|do|edge|else|end\w*|enum|event(ually)?|expect|export|extends|extern|final
    |first_match|for(ce|each|ever|k|kjoin)?|function|generate|genvar|global|iff?|ifnone
    |(ignore|illegal)_bins|implements|implies|import|incdir|include|initial|inout|input|inside
    |instance|int|integer|interconnect|interface|intersect|join(_any|_none)?|large|let|liblist
    |library|local(param)?|logic|longint|macromodule|matches|medium|modport|module|nand|negedge
    |nettype|new|nexttime|nor|(no)?showcancelled|not|null|or|output|package|packed|parameter
    |posedge|primitive|priority|program|property|protected|pull(down|up)|pulsestyle_on\w+|pure
    |rand(c|case|sequence)?|real(time)?|ref|reg|reject_on|release|repeat|restrict|return|r?[cnp]mos
    |r?tran|s_(always|eventually|nexttime|until|until_with)|scalared|sequence|short(int|real)
    |signed|small|soft|solve|specify|specparam|static|string|strong|struct|super|sync_\w+_on|table
    |tagged|task|this|throughout|time(precision|unit)?|tri(and|or|reg)?|type(def)?|union|unique0?
    |unsigned|until(_with)?|untyped|use|uwire|var|vectored|virtual|void|wait(_order)?|wand|weak
    |while|wildcard|wire|with(in)?|wone|wor|wreal|xnor|xor
    |(bufif|highz|notif|pull|r?tranif|strong|supply|tri|weak)[01]""",
    re.VERBOSE,
)
_TERMS_IN_A_ROW = 64  # tools recurse on a chain of operators


def write_verilog(net: Network, clocked: bool = False) -> Iterator[str]:
    if net.has_memory and not clocked:
        raise Error(
            "this network has memory, so its Verilog needs a clock; add --clocked (clocked=True)"
        )
    spellings = Spellings(net.inputs + net.outputs + net.neurons, _NOT_IN_VERILOG)
    names = ["", *(_identifier(spellings.port(name)) for name in net.inputs)]
    outputs = [_identifier(spellings.port(name)) for name in net.outputs]
    carriers = net.output_nodes.tolist()
    own = {n: outputs[i] for i, n in enumerate(carriers) if net.names[n] == net.outputs[i]}
    for node, name in enumerate(net.neurons, net.first_neuron):
        names.append(own.get(node) or _identifier(spellings.inner(name)))
    clock = spellings.inner("clk")
    rules = dict(enumerate((_rule(names, *row) for row in net.rows()), net.first_neuron))
    starts = dict(enumerate(net.initial.tolist(), net.first_neuron))

    def text() -> Iterator[str]:
        yield "// A line a neuron: a gate, or else excitation >= threshold + inhibition.\n"
        if net.places:
            yield f"// Weights and thresholds are multiplied by 10^{net.places}.\n"
        if clocked:
            yield f"// One rising edge is one step. Latency {net.latency}, period {net.period}.\n"
        yield from spellings.notes("//")
        ports = [f"input {name}" for name in [clock] * clocked + names[1 : net.first_neuron]]
        for name, node in zip(outputs, carriers, strict=True):
            register = clocked and name == names[node]
            ports.append(f"output reg {name} = {starts[node]:d}" if register else f"output {name}")
        yield "module network(\n  " + ",\n  ".join(ports) + "\n);\n"
        if clocked:
            yield from (f"  reg {names[n]} = {starts[n]:d};\n" for n in rules if n not in own)
            yield from (f"  always @(posedge {clock}) {names[n]} <= {rules[n]}\n" for n in rules)
        elif net.order is not None:
            for node in filter(rules.__contains__, net.order.tolist()):
                yield f"  {'assign' if node in own else 'wire'} {names[node]} = {rules[node]}\n"
        for name, node in zip(outputs, carriers, strict=True):
            if name != names[node]:
                yield f"  assign {name} = {names[node]};\n"
        yield "endmodule\n"

    return text()


def _identifier(name: str) -> str:
    return name if _PLAIN.fullmatch(name) and not _KEYWORD.fullmatch(name) else f"\\{name} "


def _rule(names: Sequence[str], sources: list[int], weights: list[int], threshold: int) -> str:
    """Return the rest of a neuron's line. Tools read a gate many times faster than a sum."""
    pairs = list(zip(sources, weights, strict=True))
    threshold -= sum(weight for source, weight in pairs if source == BIAS)
    terms = [(names[source], weight) for source, weight in pairs if source != BIAS and weight]
    sizes = [abs(weight) for _, weight in terms]
    needed = threshold - sum(weight for _, weight in terms if weight < 0)  # of the sizes
    if not 0 < needed <= sum(sizes):
        return f"1'b{needed <= 0:d};"
    if min(sizes) < needed <= sum(sizes) - min(sizes):
        return f"({_inequality(terms, threshold)});"
    literals = [name if weight > 0 else f"~{name}" for name, weight in terms]
    gate = _joined(" | " if needed <= min(sizes) else " & ", literals)
    total = " ".join(f"{'-' if w < 0 else '+'} {abs(w)}*{name}" for name, w in terms)
    return f"{gate};  // {total.removeprefix('+ ')} >= {threshold}"


def _inequality(terms: list[tuple[str, int]], threshold: int) -> str:
    """Both sides are unsigned, with constants so wide that neither can overflow."""
    reach = (sum(max(sign * w, 0) for _, w in [*terms, ("", -threshold)]) for sign in (1, -1))
    width = max(reach).bit_length()
    left = [f"{width}'d{-threshold}"] if threshold < 0 else []
    right = [] if left else [f"{width}'d{threshold}"]
    for name, weight in terms:
        term = name if abs(weight) == 1 else f"{width}'d{abs(weight)}*{name}"
        (left if weight > 0 else right).append(term)
    return f"{_joined(' + ', left)} >= {_joined(' + ', right)}"


def _joined(operator: str, terms: list[str]) -> str:
    while len(terms) > _TERMS_IN_A_ROW:
        starts = range(0, len(terms), _TERMS_IN_A_ROW)
        terms = [f"({operator.join(terms[i : i + _TERMS_IN_A_ROW])})" for i in starts]
    return operator.join(terms)
