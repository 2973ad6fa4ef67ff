"""Discord's documented limits, as the stand-in enforces them."""

import re


class Invalid(Exception):
    """Discord would answer 400."""


def require(holds, what):
    if not holds:
        raise Invalid(what)


def within(text, most, what, least=0):
    require(least <= len(text or "") <= most, f"{what} has length {len(text or '')}")


def check_message(message):
    within(message.get("content"), 2000, "content")
    embeds = message.get("embeds") or []
    within(embeds, 10, "embeds")
    total = 0
    for embed in embeds:
        texts = {
            256: embed.get("title"),
            4096: embed.get("description"),
            2048: embed.get("footer", {}).get("text"),
        }
        for most, text in texts.items():
            within(text, most, "an embed's text")
            total += len(text or "")
        require("footer" not in embed or embed["footer"].get("text"), "a footer has no text")
    require(total <= 6000, "embeds are too long in all")
    rows = message.get("components") or []
    within(rows, 5, "rows")
    ids = [button["custom_id"] for row in rows for button in row["components"]]
    require(len(set(ids)) == len(ids), "a custom_id is repeated")
    for row in rows:
        within(row["components"], 5, "a row", 1)
        for button in row["components"]:
            within(button["label"], 80, "a label", 1)
            within(button["custom_id"], 100, "a custom_id", 1)
    within(message.get("allowed_mentions", {}).get("users"), 100, "allowed users")
    require((message.get("content") or "").strip() or embeds, "the message is empty")


def check_choices(choices):
    within(choices, 25, "choices")
    for choice in choices:
        within(choice["name"], 100, "a choice's name", 1)
        within(choice["value"], 100, "a choice's value", 1)


def check_form(form):
    within(form["title"], 45, "a form's title", 1)
    within(form["components"], 5, "a form", 1)
    for label in form["components"]:
        within(label["label"], 45, "a field's label", 1)
        within(label["component"].get("placeholder"), 100, "a placeholder")
        within(label["component"].get("value"), 4000, "a field's value")
        require(label["component"].get("max_length", 1) <= 4000, "a field is too long")


def check_registration(commands):
    _check_commands(commands, 100)
    for command in commands:
        require(_characters(command) <= 8000, f"{command['name']} is too long in all")


def _characters(part):
    own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, [*part.get("options", []), *part.get("choices", [])]))


def _check_commands(commands, most):
    """Commands and their options have the same limits."""
    needed = [bool(command.get("required")) for command in commands]
    require(needed == sorted(needed, reverse=True), "a required option follows an optional one")
    require(len({command["name"] for command in commands}) == len(commands), "a name is repeated")
    within(commands, most, "commands or options")
    for command in commands:
        require(re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]), f"name {command['name']}")
        within(command["description"], 100, f"the description of {command['name']}", 1)
        require(command.get("max_length", 1) <= 6000, "an option is too long")
        check_choices(command.get("choices", []))
        require(not (command.get("choices") and command.get("autocomplete")), "choices twice")
        _check_commands(command.get("options", []), 25)


def pinged(message):
    """Whom a new message notifies. Without `allowed_mentions`, that is everyone whom it names."""
    text = message.get("content") or ""
    allowed = message.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
    parse, listed = allowed.get("parse", []), {int(id_) for id_ in allowed.get("users", [])}
    users = {int(id_) for id_ in re.findall(r"<@!?(\d+)>", text)}
    found = users if "users" in parse else users & listed
    found |= set(re.findall(r"<@&\d+>", text) if "roles" in parse else ())
    return found | set(re.findall(r"@everyone|@here", text) if "everyone" in parse else ())
