import re
from fractions import Fraction

import pytest

from nightfight.wording.odds import odds_lines, percent, ranking_lines
from nightfight.wording.spans import plain
from tests.fights import Fight


def worded(line, compact):
    event = Fight()(line)[0]
    lines = ranking_lines if event["type"] == "ranking" else odds_lines
    return [plain(line) for line in lines(event, compact)]


def test_a_pool_is_shown_as_percentages_with_bars():
    assert worded("odds 2 6", compact=False) == [
        "2 dice at 6: 65.0% to succeed, 9.0% to botch, 0.90 successes on average.",
        "  successes",
        "          0   35.0% ███████",
        "          1   40.0% ████████",
        "          2   25.0% █████",
    ]


@pytest.mark.parametrize("line", ["odds 100 2 spec", "odds 40 10", "odds 1 10 wp", "odds 13 6"])
def test_a_chart_is_short_and_leaves_no_outcome_out(line):
    rows = worded(line, compact=False)[2:]
    assert len(rows) <= 12
    assert sum(float(re.search(r"([\d.]+)%", row)[1]) for row in rows) == pytest.approx(100, abs=1)


@pytest.mark.parametrize("line", ["odds 100 6 spec", "Mara: odds kick Tess", "Mara: odds Hugo"])
def test_chat_gets_three_short_lines_at_most(line):
    lines = worded(line, compact=True)
    assert len(lines) <= 3
    assert max(map(len, lines)) < 300


def test_only_what_is_certain_or_impossible_is_shown_so():
    tiny = Fraction(1, 10**400)
    assert list(map(percent, (0, tiny, 1 - tiny, 1))) == ["0%", "<0.1%", ">99.9%", "100%"]
