"""Who is at the table, and under which rules."""

from nightfight.rules.combat.gear import refit
from nightfight.rules.combat.health import collapse, fill_track, health_of, reassess
from nightfight.rules.combat.holds import leave_holds
from nightfight.rules.dice.context import Context
from nightfight.rules.model import events
from nightfight.rules.model.body import fit
from nightfight.rules.model.commands import Add, ChangeRules, Edit, Intervene, Sheet
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.limits import max_blood, max_trait
from nightfight.rules.model.names import check_name, fold
from nightfight.rules.model.refusal import MAX_FIGHTERS, Refusal
from nightfight.rules.model.ruleset import Weapon, find
from nightfight.rules.model.state import State
from nightfight.rules.moves.registry import intervention
from nightfight.rules.storyteller import sheet
from nightfight.rules.storyteller.copying import borrow_dodge
from nightfight.rules.storyteller.sheet import FIRST_KINDS, is_limited


def add(ctx: Context, command: Add, maker: Fighter | None = None) -> Fighter:
    state = ctx.state
    if len(state.fighters) >= MAX_FIGHTERS:
        raise Refusal(f"A table holds at most {MAX_FIGHTERS} fighters. Remove some.", "limit")
    _require_unused(state, check_name(command.name))
    fighter = sheet.create(state, state.next_id, command.name, command.sheet)
    state.fighters[fighter.id] = fighter
    state.next_id += 1
    fighter.summoner = maker.id if maker else None
    ctx.unsettled |= fighter.scene.at is not None
    ctx.tell(
        events.Added(
            type="added",
            who=fighter.name,
            kind=fighter.kind,
            generation=fighter.generation,
            blood=fighter.blood,
            late=state.fight.in_turn and not maker,
            invented=sheet.invented(state.rules, command.sheet),
        )
    )
    _mention_comma(ctx, fighter, command.sheet)
    return fighter


def _mention_comma(ctx: Context, fighter: Fighter, entries: Sheet) -> None:
    """Later kinds and clans count only after a comma, so say when one has become part of a name."""
    rules, (*before, last) = ctx.state.rules, fold(fighter.name).split()
    kind = last in rules.kinds and last not in FIRST_KINDS and not entries.kind
    if before and (kind or (last in rules.clans and not entries.clan)):
        ctx.note(fighter, "needs-comma", item=last)


def _require_unused(state: State, name: str, but: Fighter | None = None) -> None:
    wanted = fold(name)
    for other in state.fighters.values():
        if other is not but and fold(other.name) == wanted:
            if other.absent:
                raise Refusal("That name is not free. Choose another.")
            raise Refusal(f"{other.name} is at the table already. Choose another name.")


def edit(ctx: Context, command: Edit) -> None:
    state, entries = ctx.state, command.sheet
    fighter = state.fighters[command.who]
    before = fighter.copy()
    if command.one_of_many:
        entries = sheet.within_bounds(state.rules, fighter, entries)
    sheet.amend(state, fighter, entries)
    changes: dict[str, object] = {
        trait: dots for trait, dots in fighter.traits.items() if before.traits.get(trait) != dots
    }
    fields = {"kind": "kind", **sheet.FIGURES}
    fields |= {
        field: field
        for field in ("armor", "ammunition", "side", "claws", "scope", "defend", "clan", "rage")
    }
    for key, field in fields.items():
        if getattr(before, field) != getattr(fighter, field):
            changes["rage left" if key == "rage" else key] = getattr(fighter, field)
    if entries.merits:
        changes["merits"] = list(fighter.merits)
    if entries.form:
        changes["form"] = entries.form
    if entries.unseen is not None:
        changes["unseen"] = entries.unseen
    if entries.at:
        changes["at"], ctx.unsettled = list(entries.at), True
    if entries.weapons:
        changes["weapons"] = list(fighter.weapons)
    ctx.tell(
        events.Edited(
            type="edited",
            who=fighter.name,
            changes=changes,
            invented=sheet.invented(state.rules, entries, before.traits),
            **health_of(state.rules, fighter),
        )
    )
    with ctx.concerning("event", fighter):
        for key, change in entries.changes.items():
            if change != command.sheet.changes[key]:
                ctx.note(fighter, "at-bound", item=key)
    collapse(ctx, fighter)


@intervention("rename")
def rename(ctx: Context, command: Intervene) -> None:
    fighter, name = ctx.state.fighters[command.who], check_name(command.item)
    _require_unused(ctx.state, name, but=fighter)
    ctx.note(fighter, "renamed", item=name)
    fighter.name = name


@intervention("remove")
def remove(ctx: Context, command: Intervene) -> None:
    fighter = ctx.state.fighters[command.who]
    ctx.note(fighter, "removed")
    take_away(ctx, fighter)


def take_away(ctx: Context, fighter: Fighter) -> None:
    leave_holds(ctx, fighter)
    ctx.state.forget(fighter.id)
    ctx.unsettled = True


@intervention("out")
def take_out(ctx: Context, command: Intervene) -> None:
    fighter = ctx.state.fighters[command.who]
    if fighter.out:
        raise Refusal(
            f"{fighter.name} is out already.", to_type=f"To bring them back: {fighter.name}: join"
        )
    fighter.out = True
    ctx.note(fighter, "out")
    collapse(ctx, fighter)


def change_rules(ctx: Context, command: ChangeRules) -> None:
    state, rules = ctx.state, command.rules
    if state.fighting:
        raise Refusal("Rules change only between fights.", to_type=": end fight first.")
    dodged_with, trait = state.rules.settings.dodge_ability, rules.settings.dodge_ability
    before, state.rules = state.weapons, rules
    ctx.tell(
        events.RulesInForce(
            type="rules", name=rules.name, extends=rules.extends, changes=rules.changes, new=True
        )
    )
    for fighter in state.fighters.values():
        # A power that is held in readiness may be no part of the new rules.
        fighter.effects = tuple(
            e for e in fighter.effects if not e.pending or e.pending.power in rules.powers
        )
        if trait != dodged_with and (lender := borrow_dodge(rules, fighter.traits)):
            dots = fighter.traits[trait]
            ctx.tell(
                events.Borrowed(
                    type="borrowed", who=fighter.name, trait=trait, dots=dots, lender=lender
                )
            )
        for item in _convert(state, fighter, before):
            ctx.tell(events.NoCounterpart(type="no-counterpart", who=fighter.name, item=item))


def _counterpart(name: str, before: dict[str, Weapon], now: dict[str, Weapon]) -> str:
    called = (name, *(before[name].aliases if name in before else ()))
    return next(filter(None, (find(now, each) for each in called)), name)


def _convert(state: State, fighter: Fighter, before: dict[str, Weapon]) -> list[str]:
    """Fit a fighter to new rules. Gear that they lack is kept, unusable, and returned."""
    rules, weapons = state.rules, state.weapons
    renamed = {name: _counterpart(name, before, weapons) for name in fighter.weapons}
    fighter.weapons = tuple(dict.fromkeys(renamed.values()))
    # A gun that was full is left for `refit` to fill.
    fighter.ammo = {
        renamed[name]: rounds
        for name, rounds in fighter.ammo.items()
        if name not in before or rounds < before[name].capacity
    }
    refit(state, fighter)
    lacking = [name for name in fighter.weapons if name not in weapons]
    for field, table in (("armor", rules.armor), ("ammunition", rules.ammunition)):
        if name := getattr(fighter, field):
            setattr(fighter, field, find(table, name) or name)
            lacking += [] if find(table, name) else [name]
    lacking += [merit for merit in fighter.merits if merit not in rules.merits]
    fighter.scene.trigger = None
    if fighter.scene.cover not in rules.cover:
        fighter.scene.cover = None
    fit(rules, fighter)
    highest = max(dots for trait, dots in fighter.traits.items() if is_limited(fighter, trait))
    if highest > max_trait(rules, fighter):
        fighter.max_trait = highest
    fighter.blood = min(fighter.blood, max_blood(rules, fighter))
    if fighter.vitality in ("torpor", "dead"):
        fill_track(fighter)
    try:
        sheet.check_fighter(rules, fighter)
    except Refusal as refusal:
        message = f"{fighter.name} does not fit those rules. {refusal.reason}"
        raise Refusal(message, about=fighter.name, to_type=refusal.to_type) from None
    reassess(fighter)
    return lacking
