"""The blood pool, and all that it buys."""

from nightfight.rules.actions import (
    require_able,
    require_present,
    require_whole_action,
    require_whole_turn,
    use_action,
    use_turn,
)
from nightfight.rules.commands import Deed
from nightfight.rules.fighter import EXTRA, Boost, Fighter
from nightfight.rules.generation import blood_a_turn, max_blood, max_trait
from nightfight.rules.health import health_of, mark, reassess
from nightfight.rules.holds import require_unentangled
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Scene
from nightfight.rules.split import outgrows_pools
from nightfight.rules.state import State
from nightfight.rules.traits import PHYSICAL


def check_blood(state: State, fighter: Fighter, cost: int, *, rated: bool = True) -> None:
    """Refuse a cost beyond the pool or, if it is `rated`, beyond the limit for a turn."""
    if cost > fighter.blood:
        if fighter.kind == "mortal":
            raise Refusal(f"{fighter.name} is mortal, and has no blood to spend.")
        raise Refusal(f"That takes {cost} blood, and {fighter.name} has {fighter.blood}.")
    rate, spent = blood_a_turn(state.rules, fighter), fighter.turn.blood
    if cost and rated and state.fighting and spent + cost > rate:
        raise Refusal(
            f"{fighter.name} can spend {rate} blood a turn, and that would make {spent + cost}."
            " Wait for the next turn."
        )


def spend(scene: Scene, fighter: Fighter, cost: int, on: str, *, rated: bool = True) -> None:
    fighter.blood -= cost
    if rated and scene.state.fighting:
        fighter.turn.blood += cost
    scene.tell("blood", who=fighter.name, spent=cost, on=on, blood=fighter.blood)


def heals_unbidden(fighter: Fighter) -> bool:
    """An incapacitated Kindred has no go, and so may heal at any moment."""
    return fighter.kind == "kindred" and fighter.condition == "incapacitated"


def check_heal(state: State, deed: Deed) -> None:
    fighter, levels = state.fighters[deed.who], deed.amount or 1
    if not heals_unbidden(fighter):
        require_able(fighter)
        require_unentangled(state, fighter)
        require_whole_turn(fighter, "heal")
    if levels > (healable := fighter.bashing + fighter.lethal):
        rest = " Aggravated wounds heal between fights: rest." if fighter.aggravated else ""
        count = f"only {healable}" if healable else "no"
        raise Refusal(f"{fighter.name} has {count} bashing or lethal to heal.{rest}")
    if state.fighting:
        if fighter.turn.healed:
            raise Refusal(f"{fighter.name} has healed this turn already. Wait for the next.")
        if levels > 1 and state.rules.settings.heal == "one":
            raise Refusal("In a fight, blood heals one level a turn: heal.")
    check_blood(state, fighter, levels * state.rules.numbers.heal_blood)


def heal(scene: Scene, deed: Deed) -> None:
    state = scene.state
    fighter, levels = state.fighters[deed.who], deed.amount or 1
    if fighter.able:
        use_turn(state, fighter)
    fighter.turn.healed = state.fighting
    spend(scene, fighter, levels * state.rules.numbers.heal_blood, "healing")
    bashing = min(levels, fighter.bashing)
    fighter.bashing -= bashing
    fighter.lethal -= levels - bashing
    _mend(scene, fighter, levels)


def check_rest(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    if state.fighting:
        raise Refusal("Nobody rests during a fight. Storyteller: end fight.")
    if not heals_unbidden(fighter):
        require_able(fighter)
    if not fighter.aggravated:
        raise Refusal(f"{fighter.name} has no aggravated wounds. For the others: heal.")
    check_blood(state, fighter, state.rules.numbers.rest_blood)


def rest(scene: Scene, deed: Deed) -> None:
    fighter = scene.state.fighters[deed.who]
    spend(scene, fighter, scene.state.rules.numbers.rest_blood, "a day's rest")
    fighter.aggravated -= 1
    _mend(scene, fighter, 1)


def _mend(scene: Scene, fighter: Fighter, levels: int) -> None:
    reassess(scene.state.rules, fighter)
    scene.tell("healed", who=fighter.name, levels=levels, **health_of(scene.state.rules, fighter))


def check_celerity(state: State, deed: Deed) -> int:
    """The number of extra actions asked for."""
    fighter = state.fighters[deed.who]
    dots, turn = fighter.dots("celerity"), fighter.turn
    if not dots:
        raise Refusal(f"{fighter.name} has no Celerity.")
    if turn.acted or not (turn.actions or turn.set_aside):
        raise Refusal(f"Celerity comes before {fighter.name}'s first action. Use it next turn.")
    cost = state.rules.numbers.celerity_blood
    if state.rules.settings.celerity == "per-action":
        actions = deed.amount or 1
        if actions > (left := dots - turn.celerity):
            raise Refusal(f"{fighter.name} has Celerity for {left} more this turn, not {actions}.")
        check_blood(state, fighter, cost * actions, rated=False)
        if turn.split:
            traded = fighter.copy()
            traded.turn.celerity += actions
            if outgrows_pools(state, traded):
                raise Refusal(
                    f"{fighter.name} has shared out Celerity's dice already. Next turn, buy"
                    " actions before splitting."
                )
        return actions
    if deed.amount is not None:
        raise Refusal("Under these rules Celerity buys all its actions at once: celerity.")
    if turn.celerity:
        raise Refusal(f"{fighter.name} has paid for Celerity this turn already.")
    check_blood(state, fighter, cost)
    return dots


def celerity(scene: Scene, deed: Deed) -> None:
    fighter, rules = scene.state.fighters[deed.who], scene.state.rules
    actions, cost = check_celerity(scene.state, deed), rules.numbers.celerity_blood
    each = rules.settings.celerity == "per-action"
    spend(scene, fighter, cost * actions if each else cost, "Celerity", rated=not each)
    fighter.turn.celerity += actions
    if rules.settings.celerity == "next-turn":
        fighter.bout.celerity_owed = actions
        scene.note(fighter, "celerity-next", amount=actions)
    else:
        fighter.turn.actions += (EXTRA,) * actions
        scene.note(fighter, "celerity", amount=actions)


def check_potence(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    if state.rules.settings.potence != "dice":
        raise Refusal("Under these rules Potence is always on, and costs no blood.")
    if not fighter.dots("potence"):
        raise Refusal(f"{fighter.name} has no Potence.")
    if fighter.turn.potence:
        raise Refusal(f"{fighter.name} has paid for Potence this turn already.")
    check_blood(state, fighter, state.rules.numbers.potence_blood)


def potence(scene: Scene, deed: Deed) -> None:
    fighter = scene.state.fighters[deed.who]
    spend(scene, fighter, scene.state.rules.numbers.potence_blood, "Potence")
    fighter.turn.potence = True


def check_boost(state: State, deed: Deed) -> None:
    fighter, dots, numbers = state.fighters[deed.who], deed.amount or 1, state.rules.numbers
    if deed.item is None or deed.item not in PHYSICAL:
        raise Refusal("Blood raises only Strength, Dexterity or Stamina: boost str.")
    if fighter.dots(deed.item) + dots > numbers.most_boost:
        raise Refusal(f"Blood cannot raise a trait above {numbers.most_boost}.")
    check_blood(state, fighter, dots * numbers.boost_blood)


def boost(scene: Scene, deed: Deed) -> None:
    state, numbers = scene.state, scene.state.rules.numbers
    fighter, dots, trait = state.fighters[deed.who], deed.amount or 1, deed.item or ""
    spend(scene, fighter, dots * numbers.boost_blood, trait.title())
    lasting = max_trait(state.rules, fighter) + numbers.boost_margin
    for _ in range(dots):
        until = None if fighter.dots(trait) < lasting else state.fight.turn + numbers.boost_turns
        fighter.bout.boosts += (Boost(trait, until),)
    scene.note(fighter, "boosted", item=trait.title(), amount=fighter.dots(trait))


def expire_boosts(scene: Scene, fighter: Fighter) -> None:
    """Drop the dots whose last turn is the one now ending."""
    boosts, turn = fighter.bout.boosts, scene.state.fight.turn
    if not (faded := [b for b in boosts if b.until is not None and b.until <= turn]):
        return
    fighter.bout.boosts = tuple(b for b in boosts if b not in faded)
    for trait in dict.fromkeys(b.trait for b in faded):
        scene.tell("faded", who=fighter.name, trait=trait, dots=fighter.dots(trait))


def check_claws(state: State, deed: Deed) -> None:
    fighter, numbers = state.fighters[deed.who], state.rules.numbers
    if fighter.claws or fighter.bout.claws:
        raise Refusal(f"{fighter.name} has claws already: claw TARGET.")
    if fighter.dots("protean") < numbers.claws_protean:
        raise Refusal(f"Growing claws takes Protean {numbers.claws_protean}.")
    require_unentangled(state, fighter)
    require_whole_action(fighter, "grow claws")
    check_blood(state, fighter, numbers.claws_blood)


def grow_claws(scene: Scene, deed: Deed) -> None:
    fighter = scene.state.fighters[deed.who]
    use_action(scene.state, fighter)
    spend(scene, fighter, scene.state.rules.numbers.claws_blood, "Protean")
    fighter.bout.claws = True
    scene.note(fighter, "claws")


def check_feed(state: State, deed: Deed) -> None:
    fighter, victim = state.fighters[deed.who], state.fighters[deed.target or deed.who]
    most = state.rules.numbers.feed_blood
    if fighter.kind != "kindred":
        raise Refusal(f"Only Kindred feed, and {fighter.name} is not one.")
    if victim is fighter:
        raise Refusal(f"{fighter.name} must feed on someone else.")
    require_present(victim)
    require_unentangled(state, fighter, victim.id)
    if victim.bout.held_by != fighter.id and not victim.helpless:
        raise Refusal(f"{victim.name} must be held or helpless to be fed on: grapple first.")
    require_whole_action(fighter, "feed")
    if (deed.amount or 1) > most:
        raise Refusal(f"One action takes at most {most} blood: feed {victim.name} {most}.")
    if fighter.blood >= max_blood(state.rules, fighter):
        raise Refusal(f"{fighter.name}'s blood pool is full.")
    # That a hidden fighter is dry is learnt by trying.
    if victim.kind == "kindred" and not victim.blood and not victim.hidden:
        raise Refusal(f"{victim.name} has no blood left.")


def feed(scene: Scene, deed: Deed) -> None:
    state, rules = scene.state, scene.state.rules
    fighter, victim = state.fighters[deed.who], state.fighters[deed.target or deed.who]
    use_action(state, fighter)
    living = victim.kind != "kindred"
    there = len(rules.health) + 1 - victim.wounds if living else victim.blood
    room = max_blood(rules, fighter) - fighter.blood
    points = min(deed.amount or rules.numbers.feed_blood, room, there)
    fighter.blood += points
    scene.note(fighter, "feeds", victim, amount=points)
    if living:
        mark(scene, victim, points, "lethal")
    else:
        victim.blood -= points
