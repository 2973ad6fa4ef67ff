"""Distributions over 0, 1, 2 and so on, with integer weights."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple


class Weights(NamedTuple):
    """Outcome `n` has the chance `of[n] / total`. Any weight that is missing is unresolved."""

    of: tuple[int, ...]
    total: int

    @property
    def chances(self) -> dict[int, Fraction]:
        total = self.total
        return {n: Fraction(weight, total) for n, weight in enumerate(self.of) if weight}

    @property
    def unresolved(self) -> Fraction:
        return Fraction(self.total - sum(self.of), self.total)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(n * weight for n, weight in enumerate(self.of)), self.total)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(self.of[least:]), self.total)


def certain(outcome: int) -> Weights:
    return Weights((0,) * outcome + (1,), 1)


def mix(parts: Sequence[tuple[int, Weights]], total: int) -> Weights:
    """One of several distributions, each chosen with its weight out of `total`."""
    common = lcm(*(part.total for _, part in parts))
    mixed = [0] * max((len(part.of) for _, part in parts), default=1)
    for chosen, part in parts:
        chosen *= common // part.total
        for outcome, weight in enumerate(part.of):
            mixed[outcome] += chosen * weight
    return Weights(tuple(mixed), total * common)


def less(first: Weights, second: Weights) -> Weights:
    """By how much the first beats the second, or 0."""
    left = [0] * len(first.of)
    for taken, chance in enumerate(second.of):
        left[0] += chance * sum(first.of[: taken + 1])
        for margin, weight in enumerate(first.of[taken + 1 :], 1):
            left[margin] += chance * weight
    return Weights(tuple(left), first.total * second.total)
