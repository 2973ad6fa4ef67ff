"""A table for tests, which fails on any refusal that was not expected."""

from nightfight import Table, describe

CAST = """
add Mara kindred, gen 10, str 3, dex 3, sta 3, per 2, wits 3, alertness 2, athletics 1, brawl 3
set Mara dodge 2, firearms 2, melee 1
add Hugo kindred, gen 12, str 2, dex 2, sta 3, wits 2, alertness 1, athletics 2, brawl 2, dodge 3
set Hugo fortitude 1
add Tess mortal, str 2, dex 2, sta 2, wits 2, alertness 2, brawl 1, dodge 1, firearms 2
"""
INITS = "inits Mara 3, Hugo 2, Tess 1"


class Events(list):
    def of(self, type_, **fields):
        return [e for e in self if e["type"] == type_ and fields.items() <= e.items()]

    def one(self, type_, **fields):
        (event,) = self.of(type_, **fields)
        return event

    def roll(self, who, purpose):
        return self.one("roll", who=who, purpose=purpose)

    @property
    def text(self):
        return describe(self)


class Fight:
    def __init__(self, script=CAST, rules="channel", seed=1):
        self.table = Table(rules, seed)
        self(script)

    def __call__(self, script, player=None):
        """Play each line, and return the events of the last."""
        events = []
        for line in script.strip().splitlines():
            events = Events(self.table.execute(line, player))
            assert not events.of("error"), f"{line.strip()}: {events.text}"
        return events

    def refused(self, line, kind=None, player=None):
        """The message with which a line is refused."""
        events = Events(self.table.execute(line, player))
        assert events.of("error"), f"{line} was not refused: {events.text}"
        assert kind in (None, events[0]["kind"]), events[0]
        return events[0]["message"]

    def state(self, player=None):
        return self("status", player).one("state")

    def __getitem__(self, name):
        return self.state()["fighters"][name]

    @property
    def due(self):
        return self.state()["due"]
