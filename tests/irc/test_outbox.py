from nightfight.irc.outbox import BURST, MOST_WAITING, Outbox


class Wire:
    """An outbox on a clock that the test moves."""

    def __init__(self):
        self.now, self.sent = 0.0, []
        self.outbox = Outbox(1, lambda: self.now)

    def post(self, reader, count):
        lines = [f"{reader} {n}" for n in range(count)]
        self.outbox.post(reader, lambda line: self.sent.append((self.now, line)), lines)

    def run(self, until):
        while (pause := self.outbox.flush()) is not None and self.now + pause <= until:
            self.now += pause
        self.now = until

    def times(self, reader):
        return [at for at, line in self.sent if line.startswith(reader)]


def test_no_stretch_of_time_has_more_than_a_burst_and_a_line_a_second():
    wire = Wire()
    for second, reader in enumerate("abcabcabc"):
        wire.post(reader, 7)
        wire.run(until=second * 5)
    wire.run(until=100)
    times = wire.times("")
    assert times[:BURST] == [0] * BURST
    assert len(times) == 63
    pairs = [(a, b) for a in range(63) for b in range(a, 63)]
    assert all(b - a + 1 <= BURST + times[b] - times[a] for a, b in pairs)
    assert [line for _, line in wire.sent if line[0] == "a"] == [f"a {n}" for n in range(7)] * 3


def test_a_quiet_channel_is_answered_at_once_during_a_flood_in_another():
    wire = Wire()
    wire.post("flood", 80)
    wire.run(until=20)
    wire.post("quiet", 2)
    wire.run(until=30)
    assert wire.times("quiet") == [20, 20]


def test_two_busy_readers_share_the_pace_evenly():
    wire = Wire()
    wire.post("a", 80)
    wire.post("b", 80)
    wire.run(until=60)
    assert len(wire.sent) >= 60
    assert abs(len(wire.times("a")) - len(wire.times("b"))) <= 2


def test_a_backlog_is_bounded_and_says_what_it_left_out():
    wire = Wire()
    wire.post("a", MOST_WAITING + 50)
    wire.run(until=500)
    lines = [line for _, line in wire.sent]
    assert lines[:2] == ["Too much to send: 50 earlier lines are left out.", "a 50"]
    assert len(lines) == MOST_WAITING + 1


def test_what_waits_for_someone_who_has_gone_is_never_sent():
    wire = Wire()
    wire.post("a", 10)
    receipt = wire.outbox.receipt("a")
    wire.outbox.discard("a")
    wire.run(until=20)
    assert receipt.is_set()
    assert wire.sent == []
