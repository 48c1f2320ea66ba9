"""Which column each node stands in: one column per time step."""

from mpcompile.model.network import Network


def columns(net: Network) -> list[int]:
    """Return, per node, its column: 0 for the inputs and the bias, else one past its sources.

    Only a connection that lies on a loop may point backwards.
    """
    sources: list[list[int]] = [[] for _ in range(net.node_count)]
    readers: list[list[int]] = [[] for _ in range(net.node_count)]
    for source, target in zip(net.sources.tolist(), net.targets.tolist(), strict=True):
        sources[target].append(source)
        readers[source].append(target)
    placed = dict.fromkeys(range(net.first_neuron), 0)
    outputs = set(net.output_nodes.tolist())

    def earliest(node: int) -> int:
        return 1 + max((placed.get(source, 0) for source in sources[node]), default=0)

    def urgency(node: int) -> tuple[int, bool]:
        """A loop is opened where a signal first enters it, and ends at an output if it can."""
        return earliest(node), node in outputs

    for group in _loops(net):
        waiting = {node for node in group if node not in placed}
        reached = {node for node in waiting if any(source in placed for source in sources[node])}
        while waiting:
            reached = reached or {min(waiting)}
            ready = {node for node in reached if waiting.intersection(sources[node]) <= {node}}
            if not ready:
                first = min(map(urgency, reached))
                ready = {node for node in reached if urgency(node) == first}
            placed |= {node: earliest(node) for node in ready}
            waiting -= ready
            reached = reached.union(*(readers[node] for node in ready)) & waiting
    return [placed[node] for node in range(net.node_count)]


def _loops(net: Network) -> list[set[int]]:
    """Return the strongly connected sets of nodes, each after those that it reads."""
    if net.order is not None:
        return [{node} for node in net.order.tolist()]
    import networkx as nx

    graph = nx.DiGraph(zip(net.sources.tolist(), net.targets.tolist(), strict=True))
    graph.add_nodes_from(range(net.node_count))
    merged = nx.condensation(graph)
    return [merged.nodes[group]["members"] for group in nx.topological_sort(merged)]
