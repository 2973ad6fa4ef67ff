"""What an attack does once it has hit or missed."""

from nightfight.rules.fighter import Fighter
from nightfight.rules.gear import disarm
from nightfight.rules.health import collapse
from nightfight.rules.holds import take_hold
from nightfight.rules.movement import knock_down
from nightfight.rules.plan import Blow, Plan
from nightfight.rules.scene import Scene
from nightfight.rules.soak import suffer

KNOCKS_DOWN = ("slam", "sweep", "tackle")


def land(scene: Scene, plan: Plan, blow: Blow, net: int) -> None:
    attacker, target, weapon = plan.attacker, blow.target, plan.arm.weapon
    was_helpless = target.helpless
    if plan.rolls_location:
        face = scene.roll_die(attacker, "location")
        if scene.watched:
            scene.events[-1]["location"] = scene.state.rules.locations[face - 1]
    damage = plan.fixed_damage
    if plan.damage:
        damage = scene.roll(attacker, plan.damage.pool(net)).successes
    levels = suffer(scene, target, blow.harm, damage) if blow.harm else 0
    if blow.stakes and not target.gone:
        _stake(scene, target, net >= blow.stakes[0] and levels >= blow.stakes[1])
    match weapon.effect:
        case "grapple" if not was_helpless and net <= target.dots("strength"):
            if target.bout.held_by != attacker.id:
                scene.note(attacker, "no-hold", target)
        case "grapple" | "clinch" | "hold":
            take_hold(scene, attacker, target)
        case effect if effect in KNOCKS_DOWN:
            knock_down(scene, target, weapon.knockdown)
            if effect == "tackle":
                knock_down(scene, attacker, weapon.knockdown)
        case "disarm":
            _disarm(scene, target, damage)


def miss(scene: Scene, plan: Plan) -> None:
    if plan.arm.weapon.effect == "slam":
        knock_down(scene, plan.attacker, plan.arm.weapon.knockdown)


def _stake(scene: Scene, target: Fighter, home: bool) -> None:
    scene.note(target, "staked" if home else "heart-missed")
    if home:
        target.staked = True
        collapse(scene, target)


def _disarm(scene: Scene, target: Fighter, successes: int) -> None:
    if successes <= target.dots("strength") or not target.weapons:
        scene.note(target, "not-disarmed")
        return
    last = target.bout.last_attack
    name = last.weapon if last and last.weapon in target.weapons else None
    name = name or target.weapons[0]
    disarm(target, name)
    scene.note(target, "disarmed", item=name)
