"""Splitting one action among several."""

from nightfight.rules.combat.defence import defence_traits, keep_dice
from nightfight.rules.combat.gear import weapons_for
from nightfight.rules.combat.holds import STRUGGLE, require_unentangled
from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import trait_dice, wound_penalty
from nightfight.rules.effects.limits import DEFENCE, check_allowed
from nightfight.rules.model import events
from nightfight.rules.model.commands import DEFENCES, Share, Split
from nightfight.rules.model.fighter import WHOLE, Action, Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State
from nightfight.rules.turns.actions import split_penalty


def check_split(state: State, split: Split) -> list[Action]:
    """The shares that the split would give."""
    fighter = state.fighters[split.who]
    turn = fighter.turn
    if turn.split:
        raise Refusal(f"{fighter.name} has split this turn's action already.")
    if turn.acted or turn.actions[:1] != (WHOLE,):
        raise Refusal(f"A split comes before {fighter.name}'s first action. Split next turn.")
    if len(split.shares) < 2:
        raise Refusal(
            "A split needs at least two actions.",
            "syntax",
            to_type=", as in: split punch 3, dodge 2.",
        )
    if fighter.scene.held_by is not None and all(each.verb != "break" for each in split.shares):
        require_unentangled(state, fighter)
    for share in split.shares:
        if share.verb in DEFENCES:
            check_allowed(state.rules, fighter, DEFENCE, share.verb)
    pools = [share_pool(state, fighter, share) for share in split.shares]
    if state.rules.settings.split == "penalty":
        return _penalise(fighter, split.shares, pools)
    return _share_out(fighter, split.shares, pools, wound_penalty(fighter))


def share_pool(state: State, fighter: Fighter, share: Share) -> tuple[str, int | None]:
    """A share's true verb, and the whole pool of that action, if it is known before the go."""
    if share.verb == "act":
        return share.verb, None
    if share.verb in DEFENCES:
        verb, choices = share.verb, [defence_traits(state, fighter, share.verb)]
    elif share.verb == "break":
        verb, choices = share.verb, [STRUGGLE]
    else:
        arms = weapons_for(state, fighter, share.verb, share.weapon)
        verb, choices = arms[0].verb, [arm.weapon.pool for arm in arms]
    return verb, min(sum(trait_dice(state.rules, fighter, traits).values()) for traits in choices)


def outgrows_pools(state: State, fighter: Fighter) -> bool:
    """Whether the dice shared out are more than the fighter's pools now hold."""
    turn = fighter.turn
    shares = [each for each in (*turn.actions, *turn.set_aside) if each.verb and each.dice]
    total = sum((each.dice or 0) - each.less for each in shares)
    pools = (share_pool(state, fighter, Share(a.verb or "", None, a.weapon))[1] for a in shares)
    return any(pool is not None and pool < total for pool in pools)


_Pools = list[tuple[str, int | None]]


def _share_out(
    fighter: Fighter, shares: tuple[Share, ...], pools: _Pools, wounds: int
) -> list[Action]:
    if not all(share.dice for share in shares):
        raise Refusal(
            "Give each action at least one die.", to_type=", as in: split punch 3, dodge 2."
        )
    total = sum(share.dice or 0 for share in shares)
    known = [(pool, verb) for verb, pool in pools if pool is not None]
    if known and total > min(known)[0]:
        pool, verb = min(known)
        raise Refusal(
            f"A split shares the smallest of its pools, and {fighter.name}'s {verb} has"
            f" {max(pool, 0)} dice. These shares come to {total}."
        )
    return [
        Action("share", verb, share.dice, weapon=share.weapon)
        # Whatever pool `act` turns out to have must hold the other shares too, after wounds.
        if pool is not None
        else Action("share", verb, total + wounds, less=total + wounds - (share.dice or 0))
        for share, (verb, pool) in zip(shares, pools, strict=True)
    ]


def _penalise(fighter: Fighter, shares: tuple[Share, ...], pools: _Pools) -> list[Action]:
    if any(share.dice is not None for share in shares):
        raise Refusal(
            "Under these rules a split has no numbers.", to_type=", as in: split punch, dodge."
        )
    actions = []
    for index, (share, (verb, pool)) in enumerate(zip(shares, pools, strict=True)):
        less = split_penalty(len(shares), index)
        if pool is None:
            actions.append(Action("share", verb, less=less))
        elif pool > less:
            actions.append(Action("share", verb, pool - less, weapon=share.weapon))
        else:
            raise Refusal(
                f"{fighter.name}'s {verb} has {max(pool, 0)} dice and would lose {less}."
                " Name fewer actions."
            )
    return actions


def split(ctx: Context, command: Split) -> None:
    fighter, shares = ctx.state.fighters[command.who], check_split(ctx.state, command)
    turn = fighter.turn
    turn.split = True
    turn.actions = (*(share for share in shares if share.verb not in DEFENCES), *turn.actions[1:])
    for share in shares:
        if share.verb in DEFENCES:
            keep_dice(ctx.state.rules, fighter, share)
    ctx.tell(
        events.Splits(
            type="split",
            who=fighter.name,
            actions=[share.verb or "" for share in shares],
            dice=[share.dice and share.dice - share.less for share in shares],
        )
    )
