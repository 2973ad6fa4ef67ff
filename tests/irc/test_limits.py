"""Each limit, reached through a real server, with the bot held to 1 GB."""

from nightfight.irc.paste import MOST_LINES

DEEP = "[" * 60 + "]" * 60
TOO_MUCH = {
    "!roll 101": "at most 100 dice",
    "!odds 9999 6": "at most 100 dice",
    f"!roll {'9' * 300}": "100 dice",
    "!add A; add B; inits A 2, B 1; A: punch B bonus +200": "at most 100 dice",
    f"!add {'x' * 61}": "at most 60 characters",
    "!npc thug 9999": "at most 200 fighters",
}


def test_every_limit_is_named_and_the_bot_plays_on(stage):
    sam, alice = stage.players("sam", "alice")
    config = stage.folder / "config.toml"
    url = stage.server.url(stage.channel)
    config.write_text(f'[[irc]]\nurl = "{url}"\nlines-per-second = 1000\n')
    served = stage.serve("--config", config)
    served.reported(": in #")

    for line, limit in TOO_MUCH.items():
        sam.ask(line, f"sam: .*{limit}")
    sam.whisper("import", f'{{"system": {DEEP}}}', "end")
    sam.expect("50 levels", private=True)
    sam.whisper("rules upload", f"weapons = {DEEP}", "end")
    sam.expect("50 levels", private=True)
    sam.whisper("import", *["Notes: more"] * (MOST_LINES + 1), "end")
    sam.expect(f"at most {MOST_LINES} lines", private=True)
    for _ in range(40):
        alice.say("!roll 1")
    alice.expect("The limit is 30 commands")

    sam.ask("!status", "Nobody is at the table")
    assert served.stop() == 0
    assert "Traceback" not in served.output()
