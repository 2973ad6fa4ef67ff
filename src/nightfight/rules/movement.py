"""Moving, fleeing, falling and standing."""

from nightfight.rules.actions import require_whole_action, require_whole_turn, use_action, use_turn
from nightfight.rules.commands import NO_EFFORT, Deed, Effort
from nightfight.rules.dice import Pool
from nightfight.rules.fighter import Fighter
from nightfight.rules.health import mark
from nightfight.rules.holds import let_go, require_unentangled
from nightfight.rules.pools import check_chosen, dodge_traits, make_pool, trait_dice
from nightfight.rules.refusal import Refusal
from nightfight.rules.ruleset import Ruleset
from nightfight.rules.scene import Scene
from nightfight.rules.state import State


def check_move(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    require_unentangled(state, fighter)
    if fighter.bout.prone:
        raise Refusal(f"{fighter.name} is prone and cannot {deed.verb}: stand first.")
    if fighter.immobilized:
        raise Refusal(f"{fighter.name} is immobilized until the Storyteller says free.")
    require_whole_turn(fighter, deed.verb)


def move(scene: Scene, deed: Deed) -> None:
    fighter, numbers = scene.state.fighters[deed.who], scene.state.rules.numbers
    base, a_dot = {
        "walk": (numbers.walk_yards, 0),
        "jog": (numbers.jog_yards, numbers.jog_yards_a_dot),
        "run": (numbers.run_yards, numbers.run_yards_a_dot),
    }[deed.verb]
    use_turn(scene.state, fighter)
    fighter.turn.ran = deed.verb != "walk"
    fighter.bout.cover = None
    yards = base + a_dot * fighter.dots("dexterity")
    scene.tell("move", who=fighter.name, yards=yards, pace=deed.verb)


def check_flee(state: State, deed: Deed) -> Pool | None:
    """The roll that getting away takes, if the fighter is in danger."""
    check_move(state, deed)
    fighter, rules = state.fighters[deed.who], state.rules
    attacked = fighter.bout.attacked_on
    if attacked is None or attacked < state.fight.turn - 1:
        return None
    dice = trait_dice(rules, fighter, dodge_traits(rules))
    difficulty = {"base": rules.numbers.flee_difficulty}
    pool = make_pool(rules, fighter, "flee", dice, difficulty, deed.effort)
    return check_chosen(rules, fighter, pool, "flee")


def flee(scene: Scene, deed: Deed) -> None:
    fighter, pool = scene.state.fighters[deed.who], check_flee(scene.state, deed)
    use_turn(scene.state, fighter)
    fighter.bout.fled = pool is None or scene.roll(fighter, pool).successes > 0
    scene.note(fighter, "flees" if fighter.bout.fled else "cornered")


def check_stand(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    if not fighter.bout.prone:
        raise Refusal(f"{fighter.name} is standing already.")
    require_unentangled(state, fighter)
    require_whole_action(fighter, "stand")


def stand(scene: Scene, deed: Deed) -> None:
    fighter = scene.state.fighters[deed.who]
    use_action(scene.state, fighter)
    fighter.bout.prone = False
    scene.note(fighter, "stands")


def footing(
    rules: Ruleset, fighter: Fighter, difficulty: int | None, effort: Effort = NO_EFFORT
) -> Pool | None:
    """The roll to get straight back up from a knockdown, for a fighter who could."""
    if fighter.helpless:
        return None
    dice = trait_dice(rules, fighter, ("dexterity", "athletics"))
    base = {"base": difficulty or rules.numbers.knockdown_difficulty}
    return make_pool(rules, fighter, "knockdown", dice, base, effort)


def knock_down(
    scene: Scene, fighter: Fighter, difficulty: int | None = None, effort: Effort = NO_EFFORT
) -> None:
    if fighter.gone:
        return
    rules = scene.state.rules
    scene.note(fighter, "knocked-down")
    let_go(scene, fighter)
    pool = footing(rules, fighter, difficulty, effort)
    successes, botch = scene.roll(fighter, pool) if pool else (0, False)
    fighter.bout.prone = not successes
    if successes:
        fighter.bout.shaken = True
        scene.note(fighter, "back-up", item=str(rules.numbers.knockdown_initiative))
        return
    scene.note(fighter, "prone")
    if botch:
        mark(scene, fighter, rules.numbers.knockdown_levels, "bashing")
