"""Putting an effect on a fighter, and taking it off."""

from collections.abc import Collection

from nightfight.rules.combat.holds import free_from_hold, leave_holds
from nightfight.rules.dice.context import Context
from nightfight.rules.model import events
from nightfight.rules.model.effects import MOST_EFFECTS, Effect, effect_from
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State

_LONGEST_DESCRIPTION = 200


def defined(rules: Ruleset, name: str) -> Effect:
    """The effect that the ruleset has under a name, or else a reminder."""
    return effect_from(name, rules.effects[name]) if name in rules.effects else Effect(name)


def last_turn(state: State, turns: int) -> int:
    """The turn with which an effect given `for` so many ends."""
    fight = state.fight
    return fight.turn + (turns if fight.in_turn else max(turns, 1))


def brief(description: str) -> str | None:
    """As much of a line's description as an effect keeps."""
    cut = description[: _LONGEST_DESCRIPTION - 1] + "…"
    return cut if len(description) > _LONGEST_DESCRIPTION else description or None


def has_room(fighter: Fighter, name: str) -> bool:
    return len(fighter.effects) < MOST_EFFECTS or fighter.effect(name) is not None


def require_room(fighter: Fighter, name: str) -> None:
    if not has_room(fighter, name):
        raise no_room(fighter)


def no_room(fighter: Fighter) -> Refusal:
    message = f"A fighter holds at most {MOST_EFFECTS} effects."
    return Refusal(message, "limit", about=fighter.name, to_type="First: lift NAME EFFECT.")


def is_immune(fighter: Fighter, effect: Effect) -> bool:
    return any(f"immune {tag}" in fighter.changes.flags for tag in (effect.name, *effect.tags))


def give(ctx: Context, fighter: Fighter, effect: Effect, *, forced: bool = False) -> None:
    """Give an effect, in place of one of its name. Only the Storyteller's word forces it."""
    immune = not forced and effect.source != fighter.id and is_immune(fighter, effect)
    if immune or not has_room(fighter, effect.name):
        with ctx.concerning("event", fighter):
            ctx.note(fighter, "immune" if immune else "no-room", item=effect.name)
        return
    if "form" in effect.tags:
        for old in fighter.effects:
            if "form" in old.tags and old.name != effect.name:
                end(ctx, fighter, old)
    keep(fighter, effect)
    if effect.announced and ctx.watched:
        view = effect_view(ctx.state, fighter, effect)
        begins = events.EffectBegins(type="effect", effect=effect.name, **view)
        ctx.tell(begins, of=() if effect.visible else [fighter.name])
    _set_in(ctx, fighter, effect)


def keep(fighter: Fighter, effect: Effect) -> None:
    """Add an effect, or put it in the place of one of its name, without a word."""
    by_name = {each.name: each for each in (*fighter.effects, effect)}
    fighter.set_effects(tuple(by_name.values()))


def _set_in(ctx: Context, fighter: Fighter, effect: Effect) -> None:
    """What a new effect does at once."""
    for old in fighter.effects:
        # What a fighter's own power keeps up on itself is no threat to it.
        if (
            old is not effect
            and old.source != fighter.id
            and any(effect.has("immune", tag) for tag in (old.name, *old.tags))
        ):
            end(ctx, fighter, old)
    if effect.has("is", "stunned"):
        fighter.turn.forfeit()
    if effect.has("is", "unseen"):
        leave_holds(ctx, fighter)
    if effect.has("immune", "holds"):
        free_from_hold(ctx, fighter)
    if effect.has("until", "source acts") and effect.source in ctx.state.fighters:
        ctx.state.fighters[effect.source].scene.concentrating = True
    ctx.unsettled |= effect.area is not None


def drop(fighter: Fighter, name: str) -> None:
    """Take an effect off without a word."""
    fighter.set_effects(tuple([effect for effect in fighter.effects if effect.name != name]))


def end(ctx: Context, fighter: Fighter, effect: Effect) -> None:
    if fighter.effect(effect.name) is None:
        return
    drop(fighter, effect.name)
    ctx.unsettled |= effect.area is not None
    if effect.announced:
        ends = events.EffectEnds(type="effect-over", who=fighter.name, effect=effect.name)
        ctx.tell(ends, of=() if effect.visible else [fighter.name])


def end_on(ctx: Context, fighter: Fighter, tags: Collection[str]) -> None:
    """End the fighter's effects that last until something with one of these tags."""
    for change, effect in fighter.changes.fitting("until", tags):
        if change.word in tags:
            end(ctx, fighter, effect)


def has_acted(ctx: Context, fighter: Fighter, tags: Collection[str]) -> None:
    """End whatever a move with these tags ends, on its maker and on others."""
    if "until" in fighter.changes.by_form:
        end_on(ctx, fighter, tags)
    if fighter.scene.concentrating and "always" not in tags:
        fighter.scene.concentrating = False
        for other in ctx.state.fighters.values():
            for effect in other.effects:
                if effect.source == fighter.id and effect.has("until", "source acts"):
                    end(ctx, other, effect)


def effect_view(state: State, fighter: Fighter, effect: Effect) -> events.EffectView:
    fight, source = state.fight, state.fighters.get(effect.source or 0)
    ended = fight.turn - 1 if fight.in_turn else fight.turn
    return {
        "who": fighter.name,
        "until": effect.until,
        "turns": None if effect.until is None else effect.until - ended,
        "lasting": effect.lasting,
        "source": source.name if source else None,
        "changes": [str(change) for change in effect.changes],
        "description": effect.description,
        "tally": effect.tally,
    }
