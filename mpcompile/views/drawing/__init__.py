"""A network's picture, stage by stage: columns, order, heights, shapes, routes, and the graph.

This is the layered method of Sugiyama, Tagawa and Toda (1981). Graphviz only paints the result:
its own layout takes minutes on long connections, and lets weights drift away from their edges.
"""
