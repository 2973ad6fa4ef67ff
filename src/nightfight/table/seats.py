"""Changing who sits where: owners, Storytellers and linked logins."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import replace

from nightfight.language.cursor import shown
from nightfight.rules import Event, Refusal, fold, hint
from nightfight.store.access import digest
from nightfight.store.records import Seating
from nightfight.table.roles import Speaker, add_login, local_player, seat_named, seat_of, take_seat

_CODE_SECONDS = 600
_CODE_LETTERS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12

# The people in a chat, by folded nick or mention. None where players are only names.
Present = Mapping[str, Speaker] | None


def player_named(seating: Seating, name: str, present: Present) -> int:
    """The seat of whoever is called that now: someone in the chat, or else a seated player."""
    if present and (speaker := present.get(fold(name))):
        return take_seat(seating, speaker)
    if number := seat_named(seating, name):
        return number
    if present is None:
        return take_seat(seating, local_player(name))
    known = {*(s.name for s in present.values()), *(s.name for s in seating.seats.values())}
    raise Refusal(f'No player here is called "{shown(name)}". {hint(name, sorted(known))}')


def appoint(seating: Seating, number: int, storyteller: bool) -> Event:
    seat = seating.seats[number]
    if seat.storyteller == storyteller:
        state = "is a Storyteller already" if storyteller else "was not made one with st add"
        raise Refusal(f"{seat.name} {state}.")
    seating.seats[number] = replace(seat, storyteller=storyteller)
    return {"type": "role", "player": seat.name, "storyteller": storyteller}


def offer_link(seating: Seating, speaker: Speaker) -> Event:
    number = take_seat(seating, speaker)
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    until = int(time.time()) + _CODE_SECONDS
    seating.seats[number] = replace(seating.seats[number], code=digest(code), code_until=until)
    return {"type": "link", "code": code, "login": speaker.login}


def accept_link(seating: Seating, speaker: Speaker, code: str) -> Event:
    wanted, now = digest(fold(code)), time.time()
    found = [
        n for n, seat in seating.seats.items() if seat.code == wanted and seat.code_until > now
    ]
    if not found:
        raise Refusal(
            "That code is wrong, used or too old.", "forbidden", to_type="For a new one: link."
        )
    number, own = found[0], seat_of(seating, speaker)
    if own == number:
        raise Refusal("That code is this login's own. Type it as your other login.")
    seating.seats[number] = replace(seating.seats[number], code=None, code_until=0)
    add_login(seating, number, speaker.login)
    if own:
        _merge(seating, own, number)
    return {"type": "linked", "player": seating.seats[number].name}


def replace_login(seating: Seating, old: str, new: str) -> None:
    """Hand the seat of a passing login to a lasting one of the same person."""
    number, own = (seat_of(seating, Speaker(login, "")) for login in (old, new))
    if number is None:
        return
    seat = seating.seats[number]
    logins = dict.fromkeys(new if login == old else login for login in seat.logins)
    seating.seats[number] = replace(seat, logins=tuple(logins))
    if own and own != number:
        _merge(seating, number, own)


def _merge(seating: Seating, old: int, into: int) -> None:
    gone = seating.seats.pop(old)
    add_login(seating, into, *gone.logins)
    if gone.storyteller:
        seating.seats[into] = replace(seating.seats[into], storyteller=True)
    seating.owners.update({id_: into for id_, seat in seating.owners.items() if seat == old})
