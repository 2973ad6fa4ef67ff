"""Exact odds, as fractions, under the default rules.

>>> pool(2, difficulty=6).successes
{0: Fraction(7, 20), 1: Fraction(2, 5), 2: Fraction(1, 4)}
"""

from nightfight.odds._library import attack, pool

__all__ = ["attack", "pool"]
