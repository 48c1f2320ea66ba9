"""A plain evaluator for drafts."""

import numpy as np


def draft_answers(draft, patterns):
    columns = np.array(patterns, np.int64).T
    values = [np.ones(len(patterns), np.int64), *columns]
    for sources, weights, threshold in draft.units:
        total = sum((w * values[s] for s, w in zip(sources, weights, strict=True)), 0 * values[0])
        values.append((total >= threshold).astype(np.int64))
    return np.array([values[node] for node in draft.outputs]).T.tolist()
