import pytest
from irctokens import tokenise

from nightfight.irc.registration import Welcome
from nightfight.irc.roster import Roster


def roster_after(*lines, capabilities=(), **features):
    roster = Roster(Welcome("bot", set(capabilities), features), lambda person: None)
    for line in (":bot!b@h JOIN #a", *lines):
        roster.hear(tokenise(line))
    return roster


@pytest.mark.parametrize(
    ("mapping", "same"),
    [
        ("ascii", ["a[^"]),
        ("rfc1459-strict", ["a[^", "a{^"]),
        ("rfc1459", ["a[^", "a{^", "a{~"]),
    ],
)
def test_nicks_compare_by_the_servers_case_mapping(mapping, same):
    roster = roster_after(":A[^!u@h JOIN #A", CASEMAPPING=mapping)
    assert [nick for nick in ("a[^", "a{^", "a{~") if roster.person(nick)] == same


def test_an_owner_counts_as_an_operator_and_a_half_operator_does_not():
    roster = roster_after(":s 353 bot = #a :~own @+op %half +voice", PREFIX="(qaohv)~&@%+")
    assert [p.nick for p in roster.members("#a") if roster.is_operator(p, "#a")] == ["own", "op"]


def test_each_mode_takes_its_argument_as_the_server_declares():
    roster = roster_after(
        ":s 353 bot = #a :ann bea @cy",
        ":s MODE #a +bfo-fko+n ann!*@* ann bea ann cy",
        CHANMODES="b,k,lf,nt",
    )
    assert [p.nick for p in roster.members("#a") if roster.is_operator(p, "#a")] == ["bea"]


def test_someone_stays_the_same_person_while_any_channel_shows_them():
    roster = roster_after(":bot!b@h JOIN #b", ":ann!u@h JOIN #a", ":ann!u@h JOIN #b")
    ann = roster.person("ann")
    roster.hear(tokenise(":ann!u@h PART #a"))
    assert roster.person("ann") is ann
    roster.hear(tokenise(":ann!u@h PART #b"))
    roster.hear(tokenise(":ann!u@h JOIN #b"))
    assert roster.person("ann").session != ann.session


def test_each_message_says_afresh_whose_account_speaks():
    joined = ":ann!u@h JOIN #a Ann :Real Name"
    assert roster_after(joined, capabilities=["account-tag"]).person("ann").account == "ann"
    untagged = roster_after(joined, ":ann!u@h PRIVMSG #a :hi", capabilities=["account-tag"])
    assert untagged.person("ann").account is None
    assert roster_after(joined).person("ann").account is None
