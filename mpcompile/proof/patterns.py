"""Trying to sound an alarm by simulation: on every pattern, every state, or at random."""

from itertools import product
from typing import NamedTuple

import numpy as np

from mpcompile.model.arrays import Bits, Words
from mpcompile.model.circuit import Circuit
from mpcompile.model.table import all_patterns
from mpcompile.proof.ports import Ports, with_ports
from mpcompile.simulation.circuits import run_packed, run_sequences
from mpcompile.simulation.packing import ONES, exhaustive_words, pack, random_words, unpack

_INPUTS_AT_ONCE = 22
_MAX_STATE_WORK = 2**25  # in bits of state stored; a call of the simulator counts too
_BITS_A_GATE_CALL = 64
_DENSITIES = 8  # an input is 1, or 0, with probability from 1/2 down to 2**-8


class Search(NamedTuple):
    """What a search of the states found."""

    witness: Bits | None  # a shortest sequence of patterns whose last sounds the alarm
    states: int | None  # how many can be reached, if all were seen


def used_inputs(alarm: Circuit) -> list[int]:
    """Return the positions of the inputs that anything reads."""
    read = np.zeros(alarm.node_count, bool)
    for literals in (alarm.gates, alarm.output_literals, alarm.latch_next):
        read[literals >> 1] = True
    return np.flatnonzero(read[1 : 1 + len(alarm.inputs)]).tolist()


def try_all(alarm: Circuit) -> tuple[Bits | None, int | None]:
    """Return a pattern that sounds the alarm, as a sequence of one, and how many do, if counted."""
    used = used_inputs(alarm)
    narrow = with_ports(alarm, Ports(tuple(alarm.inputs[i] for i in used), alarm.outputs))
    low = exhaustive_words(min(len(used), _INPUTS_AT_ONCE))[::-1]
    for high in product((0, ONES), repeat=len(used) - len(low)):
        words = np.vstack([low, np.array(high, np.uint64)[:, None].repeat(low.shape[1], 1)])
        sounds = run_packed(narrow, words)
        if (found := _first(words[None], sounds)) is not None:
            count = (int(np.bitwise_count(sounds).sum()) << len(alarm.inputs)) // (64 * sounds.size)
            return _widened(found, alarm, used), None if high else count
    return None, 0


def try_random(alarm: Circuit, ticks: int, count: int) -> Bits | None:
    """Run 64 * `count` random sequences; return the shortest that sounds the alarm.

    Half are fair. The others lean to 0 or to 1, as wide ANDs and ORs need.
    """
    rows = ticks * len(alarm.inputs)
    words = random_words(rows, count)
    leaning = words[:, count // 2 :]
    for halving in range(1, _DENSITIES):
        part = leaning[:, leaning.shape[1] * (halving - 1) // (_DENSITIES - 1) :]
        part &= random_words(rows, part.shape[1], seed=halving)
    leaning[:, ::2] = ~leaning[:, ::2]
    words = words.reshape(ticks, len(alarm.inputs), count)
    if alarm.has_memory:
        return _first(words, run_sequences(alarm, words)[:, 0])
    return _first(words, run_packed(alarm, words[0]))


def try_states(alarm: Circuit) -> Search:
    """Visit the reachable states breadth first, with every pattern in each, while they are few."""
    used = used_inputs(alarm)
    work, width = 0, 64 + alarm.first_gate
    if width << len(used) > _MAX_STATE_WORK // 8:
        return Search(None, None)
    patterns = _widened(all_patterns(len(used)), alarm, used)
    roots = np.concatenate([alarm.output_literals, alarm.latch_next])
    leaves, ends = ([*map(str, range(count))] for count in (alarm.first_gate - 1, len(roots)))
    transition = Circuit(leaves, ends, alarm.gates, roots)
    frontier = alarm.latch_initial[None].view(np.uint8)
    seen = {np.packbits(frontier).tobytes()}
    origins: list[list[int]] = []  # per tick and new state, the row of `cases` that led there
    while len(frontier):
        work += len(frontier) * len(patterns) * width + alarm.node_count * _BITS_A_GATE_CALL + 2**15
        if work > _MAX_STATE_WORK:
            return Search(None, None)
        cases = np.hstack(
            [np.tile(patterns, (len(frontier), 1)), frontier.repeat(len(patterns), 0)]
        )
        results = unpack(run_packed(transition, pack(cases)), len(cases))
        if results[:, 0].any():
            rows = [int(results[:, 0].argmax())]
            for origin in reversed(origins):
                rows.append(origin[rows[-1] // len(patterns)])
            return Search(patterns[np.array(rows[::-1]) % len(patterns)], None)
        keys = np.ascontiguousarray(np.packbits(results[:, 1:], axis=1))
        states, firsts = np.unique(keys.view(f"V{keys.shape[1]}").ravel(), return_index=True)
        new = dict(zip(states.tolist(), firsts.tolist(), strict=True))
        origins.append(sorted(row for state, row in new.items() if state not in seen))
        seen.update(new)
        frontier = results[origins[-1], 1:]
    return Search(None, len(seen))


def _first(words: Words, sounds: Words) -> Bits | None:
    """Pick from (ticks, inputs, n) the sequence that sounds first in (ticks, n)."""
    if not sounds.any():
        return None
    tick, word = divmod(int((sounds != 0).argmax()), sounds.shape[1])
    bits = int(sounds[tick, word])
    lane = (bits & -bits).bit_length() - 1
    return (words[: tick + 1, :, word] >> np.uint64(lane) & np.uint64(1)).astype(np.uint8)


def _widened(patterns: Bits, alarm: Circuit, used: list[int]) -> Bits:
    wide = np.zeros((len(patterns), len(alarm.inputs)), np.uint8)
    wide[:, used] = patterns
    return wide
