"""Patterns as bits of words. Pattern p is bit p % 64 of word p // 64."""

import numpy as np

from mpcompile.model.arrays import Bits, Words

ONES = 2**64 - 1


def pack(bits: Bits) -> Words:
    """Turn (patterns, signals) into (signals, words), padded with zeros."""
    packed = np.zeros((bits.shape[1], -(-len(bits) // 64) * 8), np.uint8)
    packed[:, : -(-len(bits) // 8)] = np.packbits(bits, axis=0, bitorder="little").T
    return packed.view(np.uint64)


def unpack(words: Words, count: int | None = None) -> Bits:
    """Turn (signals, words) into (patterns, signals), keeping the first `count` patterns."""
    octets = np.ascontiguousarray(words).view(np.uint8)
    return np.unpackbits(np.ascontiguousarray(octets.T), axis=0, count=count, bitorder="little")


def exhaustive_words(inputs: int) -> Words:
    """Return every pattern in truth-table order; fewer than 64 repeat to fill the word."""
    words = np.zeros((inputs, 1 << max(0, inputs - 6)), np.uint64)
    for place, row in enumerate(words[::-1]):
        if place < 6:
            row[:] = ONES - ONES // (2**2**place + 1)
        else:
            row.reshape(-1, 2, 1 << place - 6)[:, 1] = ONES
    return words


def random_words(inputs: int, count: int, seed: int = 0) -> Words:
    """Return (inputs, count) words of fair random bits."""
    return np.random.default_rng(seed).integers(0, 2**64, (inputs, count), np.uint64)
