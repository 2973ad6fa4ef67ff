"""The buttons that answer an attack. Each carries all it needs, so a restart loses none."""

import re
from typing import Any, NamedTuple, Self

import discord

from nightfight.discord.markup import clip
from nightfight.rules.scene import Event
from nightfight.store.tables import Head
from nightfight.wording.rolls import count

_MOST_ROWS, _MOST_LABEL = 5, 80


class Defence(NamedTuple):
    table: int
    fighter: int
    # The table's `moved` when the button was drawn.
    moved: int
    verb: str


class DefenceButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"defend:(\d{1,18}):(\d{1,18}):(\d{1,18}):([a-z]+)",
):
    """A click reaches the client as its `defence` event."""

    def __init__(self, defence: Defence, label: str = "", row: int = 0) -> None:
        styles = discord.ButtonStyle
        style = styles.secondary if defence.verb == "take" else styles.primary
        id_ = ":".join(map(str, ("defend", *defence)))
        super().__init__(discord.ui.Button(label=label, style=style, custom_id=id_), row=row)
        self.defence = defence

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(Defence(int(match[1]), int(match[2]), int(match[3]), match[4]))

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch("defence", interaction, self.defence)


def buttons_for(prompt: Event, head: Head) -> discord.ui.View | None:
    """A row for each fighter who must answer. `prompt` is the `next` event that `head` has now."""
    if prompt["need"] != "answer":
        return None
    ids = {fighter.name: fighter.id for fighter in head.state.fighters.values()}
    view = discord.ui.View(timeout=None)
    for row, awaited in enumerate(prompt["awaited"][:_MOST_ROWS]):
        # What a hidden fighter could do is a secret, so it is offered what anyone is.
        open_ = {"dodge": None} if awaited["defences"] is None else awaited["defences"]
        whose = f"{clip(awaited['who'], _MOST_LABEL - 20)}: " * (len(prompt["awaited"]) > 1)
        for verb, dice in {**open_, "take": None}.items():
            label = whose + verb.title() + (f" ({count(dice, 'die', 'dice')})" if dice else "")
            defence = Defence(head.table, ids[awaited["who"]], head.moved, verb)
            view.add_item(DefenceButton(defence, label, row))
    return view
