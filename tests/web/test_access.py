"""Links, roles, secrets, and what is turned away."""

import itertools
import json
import socket
from contextlib import ExitStack, closing

import httpx
import pytest

from nightfight.table.service import TableService
from nightfight.web import api, desk, forecasts, house_rules, links, page, saying, streams

ROUTES = [
    (method, route.path)
    for module in (api, desk, forecasts, house_rules, links, page, saying)
    for route in module.router.routes
    for method in route.methods
]
STORYTELLERS = [
    (method, route.path)
    for module in (desk, forecasts, house_rules, links)
    for route in module.router.routes
    for method in route.methods
]


def test_no_link_no_table(served):
    stranger = served.client("not-a-link")
    with httpx.Client(base_url=served.address, trust_env=False) as nobody:
        for client, (method, path) in itertools.product((stranger, nobody), ROUTES):
            assert client.request(method, path, json={}).status_code == 401, path


def test_only_a_storyteller_invites_exports_or_forecasts(served):
    guests = (served.invite("alice"), served.invite("Spectators", "spectator"))
    for guest, (method, path) in itertools.product(guests, STORYTELLERS):
        assert guest.request(method, path, json={}).status_code == 403, path


def test_a_player_plays_their_own_fighter_and_a_spectator_only_watches(served):
    alice, watcher = served.invite("alice"), served.invite("Spectators", "spectator")
    alice.say("add Mara")
    served.client().say("add Hugo; inits Hugo 2, Mara 1")
    for guest, line in [(alice, "Hugo: pass"), (alice, "undo"), (watcher, "add Tess")]:
        assert guest.send_line(line)["events"][0]["kind"] == "forbidden"
    assert watcher.state()["due"] == "Hugo"


def test_a_link_in_a_players_name_plays_their_fighters_and_nobody_elses(served):
    served.invite("alice").say("add Mara")
    assert not served.invite("Alice").send_line("set Mara str 5")["refused"]
    assert served.invite("bob").send_line("set Mara str 1")["events"][0]["kind"] == "forbidden"


def test_no_token_is_stored(served):
    tokens = (served.token, served.invite("alice").token)
    stored = b"".join(path.read_bytes() for path in served.path.parent.glob("tables.db*"))
    assert b"alice" in stored
    assert not any(token.encode() in stored for token in tokens)
    assert min(map(len, tokens)) >= 22


def test_revoking_a_link_ends_its_stream_at_once(served):
    alice = served.invite("alice")
    with alice.events() as events:
        served.client().post("/page/revoke", json={"login": alice.login})
        served.client().say("roll 1")
        assert list(events) == []
    assert alice.get("/api/state").status_code == 401


def test_a_link_revoked_by_another_process_ends_its_stream_at_a_pulse(served, monkeypatch):
    monkeypatch.setattr(streams, "_PULSE_SECONDS", (0.02, 0.04))
    alice = served.invite("alice")
    with alice.events() as events, closing(TableService(served.path)) as other:
        served.client().say("roll 1")
        assert next(events)[0] == "entry"
        other.access.revoke(served.table, alice.login)
        assert list(events) == []


def test_a_replaced_link_keeps_its_fighters_and_shuts_out_the_old_one(served):
    old = served.invite("alice")
    old.say("add Mara")
    renewed = served.client().post("/page/renew", json={"login": old.login}).json()
    assert served.client(renewed["token"]).say("set Mara str 4")
    assert old.get("/api/state").status_code == 401


def test_a_cookie_is_hidden_from_scripts_and_useless_without_the_pages_header(served):
    entered = served.client().post("/page/enter")
    cookie = entered.headers["set-cookie"]
    assert {"httponly", "samesite=strict"} <= set(cookie.lower().split("; "))
    headers = {"cookie": cookie.split(";")[0]}
    with httpx.Client(base_url=served.address, headers=headers, trust_env=False) as browser:
        assert browser.get("/api/state").status_code == 401
        own = {"nightfight-as": entered.json()["as"]}
        assert browser.get("/api/state", headers=own).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [{"origin": "https://other.example"}, {"origin": "null"}, {"sec-fetch-site": "same-site"}],
)
def test_another_site_cannot_send_a_line(served, headers):
    storyteller = served.client()
    sent = storyteller.post("/api/lines", json={"line": "add Mara"}, headers=headers)
    assert sent.status_code == 403
    assert not storyteller.state()["fighters"]


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/state", "/missing"])
def test_every_answer_has_a_content_security_policy(served, path):
    policy = served.client().get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(("path", "most"), [("/api/lines", 2**16), ("/page/upload/check", 2**21)])
def test_a_large_body_is_refused_even_if_it_does_not_say_its_length(served, path, most):
    chunks = itertools.repeat(b" " * 4096, most // 4096 + 1)
    response = served.client().post(path, content=chunks)
    assert (response.status_code, response.json()["kind"]) == (413, "limit")


@pytest.mark.parametrize("body", [b'["cut', b'["\xff"]'], ids=["not JSON", "not UTF-8"])
def test_a_body_that_does_not_parse_is_freed_without_a_collection(served, body, uncollected):
    errors = (json.JSONDecodeError, UnicodeDecodeError)
    client, headers = served.client(), {"content-type": "application/json"}
    before = uncollected(*errors)
    assert client.post("/api/lines", content=body, headers=headers).status_code == 400
    client.state()
    assert uncollected(*errors) == before


def _all_that_is_sent_to(guest, last):
    with guest.events("/page/events", params={"after": 0}) as frames:
        live = list(itertools.islice(frames, last + 3))
    with guest.events(params={"after": 0}) as frames:
        followed = list(itertools.islice(frames, last))
    paths = ("/api/state", "/page/lists", f"/page/log?before={last + 1}")
    answers = [guest.get(path).json() for path in paths]
    for path, fighter in itertools.product(("/page/moves", "/page/odds"), (0, 1)):
        choice = {"fighter": ("Mara", "Vincent")[fighter], "target": ("Vincent", "Mara")[fighter]}
        answers.append(guest.post(path, json=choice).json())
    questions = ("sheet Vincent", "recap", "log 20", "Mara: odds Vincent", "Vincent: odds Mara")
    answers += [guest.send_line(line) for line in questions]
    return json.dumps([live, followed, answers])


def test_nothing_of_a_hidden_sheet_reaches_a_player_or_a_spectator(served):
    alice, watcher = served.invite("alice"), served.invite("Spectators", "spectator")
    storyteller = served.client()
    alice.say("add Mara, brawl 3")
    storyteller.say(
        "add Vincent, gen 4, max blood 97, blood 83, thaumaturgy 5, fortitude 2, hidden",
        "inits Mara 2, Vincent 1",
    )
    alice.say("punch Vincent")
    storyteller.say("dice Vincent soak 9 9 9 9; Vincent: take", "Vincent: boost str; pass")
    last = storyteller.say("inits Mara 2, Vincent 1")["seq"]
    secrets = ("thaumaturgy 5", '"thaumaturgy":', ": 82", ": 97", "[9, 9, 9, 9]", "9 9 9 9")
    known = _all_that_is_sent_to(storyteller, last).lower()
    assert [secret for secret in secrets if secret not in known] == []
    for guest in (alice, watcher):
        sent = _all_that_is_sent_to(guest, last).lower()
        assert "vincent" in sent
        assert [secret for secret in secrets if secret in sent] == []


def test_a_board_is_shared_only_between_those_who_may_see_the_same(served):
    alice, bob, storyteller = served.invite("alice"), served.invite("bob"), served.client()
    alice.say("add Mara")
    with ExitStack() as stack:
        pages = [
            stack.enter_context(guest.events("/page/events", params={"after": 0}))
            for guest in (storyteller, bob, alice)
        ]
        assert [next(stream)[1]["own"] for stream in pages] == [[], [], ["Mara"]]
        storyteller.say("hide Mara")
        boards = [
            next(data for name, data in stream if name == "board" and data["fighters"][0]["hidden"])
            for stream in pages
        ]
    assert [board["fighters"][0]["blood"] for board in boards] == [10, None, 10]


def test_a_page_is_told_its_place_again_only_when_that_changes(served):
    alice, storyteller = served.invite("alice"), served.client()
    with alice.events("/page/events", params={"after": 0}) as frames:
        assert [next(frames)[0] for _ in range(2)] == ["place", "board"]
        storyteller.say("add Mara")
        assert [next(frames)[0] for _ in range(2)] == ["entry", "board"]
        storyteller.say("assign Mara alice")
        told = dict(itertools.islice(frames, 3))
    assert list(told) == ["entry", "place", "board"]
    assert told["place"]["own"] == ["Mara"]


def test_replacing_someones_link_gives_their_seat_here_and_none_of_their_other_tables(served):
    ann, bob = served.invite("ann", "storyteller"), served.invite("bob")
    bob.say("add Mara")
    ann.say("st add bob")
    bob.say("table bobs")
    elsewhere = {"params": {"table": "bobs"}}
    assert bob.get("/api/state", **elsewhere).status_code == 200
    renewed = served.client(ann.post("/page/renew", json={"login": bob.login}).json()["token"])
    assert renewed.get("/api/state", **elsewhere).status_code == 403
    assert renewed.say("st remove bob", "roll 1")["events"][0]["who"] == "Mara"


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nx: "])
def test_a_request_that_never_ends_its_headers_is_cut_off(served, start):
    connection = socket.create_connection(("127.0.0.1", served.port), timeout=30)
    with connection, pytest.raises(ConnectionError):
        connection.sendall(start + b"x" * 50_000_000)
    assert served.client().state()["turn"] == 0
