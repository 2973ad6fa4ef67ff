"""The health track: marking levels, and what a full one does."""

from nightfight.rules.combat.holds import leave_holds, let_go
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import end_on
from nightfight.rules.model import events
from nightfight.rules.model.bounds import DAMAGE_TYPES, DamageType
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.ruleset import Ruleset


def mark(
    ctx: Context,
    fighter: Fighter,
    levels: int,
    type_: DamageType,
    *,
    damage: int | None = None,
    soaked: int = 0,
    halved: bool = False,
) -> None:
    """Land levels, and tell of them with the soak that left them."""
    track, was = len(fighter.body.track), fighter.vitality
    ctx.count_wound(fighter, levels)
    fitting = min(levels, fighter.room)
    change(fighter, type_, fitting)
    # Past two tracks' worth, nothing is left to change.
    for _ in range(min(levels, 2 * track + 1) - fitting):
        if fighter.vitality != "dead":
            _overflow(ctx.state.rules, fighter, type_)
    reassess(fighter)
    if fighter.vitality != was:
        fighter.nights = 0
    if ctx.watched:
        ctx.tell(
            events.Wound(
                type="wound",
                who=fighter.name,
                damage_type=type_,
                levels=levels,
                damage=damage,
                soaked=soaked,
                halved=halved,
                **health_of(ctx.state.rules, fighter),
            )
        )
    if levels and "until wounded" in fighter.changes.flags:
        end_on(ctx, fighter, ("wounded",))
    collapse(ctx, fighter)


def _overflow(rules: Ruleset, fighter: Fighter, type_: DamageType) -> None:
    kind = fighter.body.kind
    worsens = kind.living and rules.settings.bashing_overflow == "worsens"
    if worsens and type_ == "bashing" and fighter.bashing:
        fighter.bashing, fighter.lethal = fighter.bashing - 1, fighter.lethal + 1
        return
    survives = kind.full_track == "torpor" and type_ != "aggravated"
    fighter.vitality = "torpor" if survives else "dead"
    for lighter in DAMAGE_TYPES[: DAMAGE_TYPES.index(type_)]:
        if getattr(fighter, lighter):
            change(fighter, lighter, -1)
            change(fighter, type_, 1)
            return


def mend(ctx: Context, fighter: Fighter, levels: int, aggravated: int = 0) -> None:
    """Heal up to so many levels, bashing before lethal, and so many aggravated."""
    bashing = min(levels, fighter.bashing)
    lethal, aggravated = min(levels - bashing, fighter.lethal), min(aggravated, fighter.aggravated)
    fighter.bashing -= bashing
    fighter.lethal -= lethal
    fighter.aggravated -= aggravated
    reassess(fighter)
    if ctx.watched:
        healed, health = bashing + lethal + aggravated, health_of(ctx.state.rules, fighter)
        ctx.tell(events.Healed(type="healed", who=fighter.name, levels=healed, **health))


def change(fighter: Fighter, type_: DamageType, levels: int) -> None:
    setattr(fighter, type_, getattr(fighter, type_) + levels)


def fill_track(fighter: Fighter) -> None:
    """Keep a full track full when its length changes, by its lightest wounds."""
    while gap := len(fighter.body.track) - fighter.wounds:
        lightest = next(type_ for type_ in DAMAGE_TYPES if getattr(fighter, type_))
        change(fighter, lightest, max(gap, -getattr(fighter, lightest)))


def reassess(fighter: Fighter) -> None:
    """Bring a fighter's vitality into line with the track."""
    if fighter.wounds < len(fighter.body.track):
        fighter.vitality = "ok"
    elif fighter.vitality == "ok":
        fighter.vitality = "incapacitated"


def collapse(ctx: Context, fighter: Fighter) -> None:
    """Take the turn, and any hold, from a fighter who can no longer act."""
    if not fighter.able:
        ctx.unsettled = True
        fighter.turn.forfeit()
        (leave_holds if fighter.gone else let_go)(ctx, fighter)


def health_of(rules: Ruleset, fighter: Fighter) -> events.Health:
    """A fighter's health, as events carry it."""
    wounds, track = fighter.wounds, len(fighter.body.track)
    return {
        "kind": fighter.kind,
        "condition": fighter.condition,
        "health": fighter.body.track[wounds - 1].name if wounds else "Unhurt",
        "looks": _looks(wounds, track),
        "bashing": fighter.bashing,
        "lethal": fighter.lethal,
        "aggravated": fighter.aggravated,
        "track": track,
        "torpor": torpor_left(rules, fighter) if fighter.vitality == "torpor" else None,
    }


def torpor_left(rules: Ruleset, fighter: Fighter) -> int:
    """The nights until a torpor has run its course. The lengths go from Humanity 10 down."""
    lengths = rules.numbers.torpor_nights
    length = lengths[min(max(10 - fighter.dots("humanity"), 0), len(lengths) - 1)]
    return max(length - fighter.nights, 0)


def _looks(wounds: int, track: int) -> str:
    """What an onlooker can tell: too coarse to give the count away."""
    if wounds in (0, track):
        return "down" if wounds else "unhurt"
    return "badly hurt" if 2 * wounds > track else "hurt"
