from nightfight.cli.screen import Screen
from nightfight.wording.spans import Span


def test_no_control_character_reaches_the_terminal(capsys):
    Screen().show([[Span("Mara\x1b[2J", "name"), Span(" falls.\a")]])
    assert capsys.readouterr().out == "Mara [2J falls. \n"
