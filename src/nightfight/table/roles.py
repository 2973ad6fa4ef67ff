"""Who is speaking, and what they may do."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from nightfight.language.cursor import Role, shown
from nightfight.rules import Fighter, Refusal, State, check_name, fold, listed, out_of_turn
from nightfight.store.records import Seat, Seating
from nightfight.views.status import Owner

# A storyteller is one at this table; a host is one at every table.
Rank = Literal["spectator", "player", "storyteller", "host"]
_LOCAL = "local:"
_MOST_SEATS = 1_000


@dataclass(frozen=True)
class Speaker:
    """Someone as a front end knows them. Only `login` and `rank` grant anything."""

    login: str
    name: str
    rank: Rank = "player"
    # The channel that they speak in, if any.
    channel: str = ""
    # Whether the login ends when they disconnect.
    passing: bool = False


TERMINAL = Speaker("terminal", "Storyteller", "host")


def local_player(name: str) -> Speaker:
    """A player at the host's own keyboard, who is whoever the host says."""
    return Speaker(_LOCAL + fold(check_name(name)), check_name(name))


class Viewer(NamedTuple):
    storyteller: bool = False
    seat: int | None = None
    login: str | None = None


EVERYONE = Viewer()


def seat_of(seating: Seating, speaker: Speaker) -> int | None:
    for number, seat in seating.seats.items():
        if speaker.login in seat.logins:
            return number
    return seat_named(seating, speaker.name) if speaker.login.startswith(_LOCAL) else None


def seat_named(seating: Seating, name: str) -> int | None:
    return next((n for n, seat in seating.seats.items() if fold(seat.name) == fold(name)), None)


def take_seat(seating: Seating, speaker: Speaker) -> int:
    """The speaker's seat, which is made if need be."""
    if number := seat_of(seating, speaker):
        return number
    if len(seating.seats) >= _MOST_SEATS:
        raise Refusal(f"A table seats at most {_MOST_SEATS:,} players. Start another.", "limit")
    number, seating.next_seat = seating.next_seat, seating.next_seat + 1
    seating.seats[number] = Seat(_free_name(seating, speaker.name), (speaker.login,))
    return number


def _free_name(seating: Seating, name: str) -> str:
    """Seats have distinct names, so that a stranger with a player's old nick shows as one."""
    name = shown(name)
    taken = {fold(seat.name) for seat in seating.seats.values()}
    choices = (name if count == 1 else f"{name} ({count})" for count in range(1, len(taken) + 2))
    return next(choice for choice in choices if fold(choice) not in taken)


def add_login(seating: Seating, number: int, *logins: str) -> None:
    seat = seating.seats[number]
    seating.seats[number] = replace(seat, logins=tuple(dict.fromkeys((*seat.logins, *logins))))


def viewer_of(seating: Seating, speaker: Speaker) -> Viewer:
    if speaker.rank == "spectator":
        return Viewer(login=speaker.login)
    seat = seat_of(seating, speaker)
    appointed = seat is not None and seating.seats[seat].storyteller
    return Viewer(appointed or speaker.rank in ("storyteller", "host"), seat, speaker.login)


def owners_of(seating: Seating) -> dict[int, Owner]:
    return {id_: Owner(seat, seating.seats[seat].name) for id_, seat in seating.owners.items()}


def _ask_the_storyteller(reason: str, to_type: str = "") -> Refusal:
    return Refusal(reason, "forbidden", needs_storyteller=True, to_type=to_type)


class SpeakerPermissions:
    """Enforces, for one speaker, the roles that the language asks for."""

    def __init__(self, state: State, seating: Seating, speaker: Speaker) -> None:
        self.state, self.seating, self.speaker = state, seating, speaker
        self.viewer = viewer_of(seating, speaker)

    @property
    def known(self) -> State:
        """The table as far as the speaker may know it. Their lines are read against this."""
        return (
            self.state
            if self.viewer.storyteller
            else self.state.known_to([f.id for f in self._seated()])
        )

    def require(self, role: Role, doing: str) -> None:
        if role == "storyteller" and not self.viewer.storyteller:
            raise _ask_the_storyteller(f"Only the Storyteller can {doing}. Ask them.")
        if role == "player" and self.speaker.rank == "spectator":
            raise Refusal(f"A spectator cannot {doing}. Ask for a player's link.", "forbidden")

    def owns(self, fighter: Fighter) -> bool:
        owner = self.seating.owners.get(fighter.id)
        return self.viewer.storyteller if owner is None else owner == self.viewer.seat

    def may_act_for(self, fighter: Fighter) -> bool:
        return self.viewer.storyteller or self.owns(fighter)

    def require_owner(self, fighter: Fighter) -> None:
        if not self.may_act_for(fighter):
            raise _ask_the_storyteller(
                f"{fighter.name} is {self._whose(fighter)} fighter, not yours. The Storyteller"
                " can hand them over.",
                f": assign {fighter.name} PLAYER.",
            )

    def require_sight(self, fighter: Fighter) -> None:
        if fighter.hidden and not self.may_act_for(fighter):
            raise _ask_the_storyteller(f"{fighter.name} is hidden: only the Storyteller sees that.")

    def _whose(self, fighter: Fighter) -> str:
        owner = self.seating.owners.get(fighter.id)
        return f"{self.seating.seats[owner].name}'s" if owner else "the Storyteller's"

    def own_fighters(self) -> list[Fighter] | None:
        return None if self.viewer.storyteller else self._seated()

    def _seated(self) -> list[Fighter]:
        fighters, seat = self.state.fighters, self.viewer.seat
        return [f for f in fighters.values() if seat and self.seating.owners.get(f.id) == seat]

    def own_fighter(self, preferred: list[Fighter]) -> Fighter:
        if due := next(filter(self.owns, preferred), None):
            return due
        own = self._seated()
        own = [fighter for fighter in own if not fighter.gone] or own
        if len(own) == 1:
            return own[0]
        if own:
            names = listed((fighter.name for fighter in own), "or")
            raise Refusal(
                f"Say which fighter, {names}.", "ambiguous", to_type=f", as in: {own[0].name}: pass"
            )
        if not self.viewer.storyteller:
            raise Refusal(
                "You have no fighter here. Make one.", "forbidden", to_type=": add NAME, brawl 2."
            )
        raise self._nobody_due(preferred)

    def _nobody_due(self, preferred: list[Fighter]) -> Refusal:
        if preferred:
            name = preferred[0].name
            return Refusal(
                f"{name} is due, and is {self._whose(preferred[0])} fighter.",
                to_type=f"To act for anyone, start with their name, as in: {name}: ...",
            )
        able = next((fighter for fighter in self.state.fighters.values() if fighter.able), None)
        if able is None:
            return Refusal(
                "Nobody here can act. Add a fighter first.", to_type=": add NAME, brawl 2."
            )
        advice = f"Or start with a name, as in: {able.name}: ..."
        return out_of_turn(self.state, able).advising(advice)
