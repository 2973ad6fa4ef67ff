"""Those who connect to the test servers: players with the ii client, and the bot."""

import asyncio
import os
import re
import subprocess
import threading
from contextlib import suppress
from itertools import count

from nightfight.irc import bot
from nightfight.table.hub import Hub
from tests.irc.servers import end, wait_for
from tests.needs import need
from tests.programs import NIGHTFIGHT, capped

BOT = "nightfight"
_numbers = count()


class Player:
    """A person at ii, which is driven through files."""

    def __init__(self, folder, port, nick):
        self.nick, self.bot, self.channel = nick, BOT, None
        home = folder / f"ii-{next(_numbers)}"
        home.mkdir()
        self._root, self._wire = home / "127.0.0.1", home / "wire"
        self._pipes, self._read = {}, {}
        command = [need("ii"), "-s", "127.0.0.1", "-p", str(port), "-n", nick, "-i", home]
        with self._wire.open("w") as wire:
            self._process = subprocess.Popen(command, stdout=wire, stderr=wire)

    def close(self):
        end(self._process)
        while self._pipes:
            os.close(self._pipes.popitem()[1])

    def _type(self, window, text):
        def opened():
            with suppress(OSError):
                return os.open(self._root / window / "in", os.O_WRONLY | os.O_NONBLOCK)

        if window not in self._pipes:
            self._pipes[window] = wait_for(opened, f"ii's window {window}")
            os.set_blocking(self._pipes[window], True)
        os.write(self._pipes[window], text.encode() + b"\n")

    def wire(self):
        """All that the server has sent."""
        return self._wire.read_text(errors="replace")

    def wait(self, pattern, since=0):
        found = lambda: re.search(pattern, self.wire()[since:], re.MULTILINE)  # noqa: E731
        return wait_for(found, lambda: f"{pattern} in:\n{self.wire()[-3000:]}")

    def send(self, line, until=None):
        """Send the server a command, and wait for its answer or else until it is done."""
        self.wait(" 376 | 422 ")
        since, token = len(self.wire()), f"done-{next(_numbers)}"
        self._type("", f"/{line}")
        if not until:
            self._type("", f"/PING {token}")
        self.wait(until or token, since)

    def join(self, channel):
        self.send(f"j {channel}", until=" 366 ")
        self.channel = channel
        return self

    def rename(self, nick):
        self.send(f"n {nick}", until=f"NICK :?{re.escape(nick)}")
        self.nick = nick

    def quit(self):
        self._type("", "/QUIT :gone")
        self._process.wait()

    def register(self):
        self.send(f"PRIVMSG NickServ :REGISTER sesame-1 {self.nick}@example.com", until=" 900 ")
        return self

    def identify(self, account=None):
        self.send(f"PRIVMSG NickServ :IDENTIFY {account or self.nick} sesame-1", until=" 900 ")
        return self

    def say(self, text):
        self._type(self.channel.lower(), text)

    def whisper(self, *lines):
        self.wait(" 376 | 422 ")
        for line in lines:
            self._type("", f"/PRIVMSG {self.bot} :{line}")

    def heard(self, *, private=False, bold=False):
        """What the bot has said in the channel, or in private, as ii shows it."""
        out = self._root / (self.bot if private else self.channel).lower() / "out"
        text = out.read_bytes().decode(errors="replace") if out.exists() else ""
        said = re.findall(rf"^\d+ <{self.bot}> (.*)\n", text, re.MULTILINE)
        return said if bold else [line.replace("\x02", "") for line in said]

    def expect(self, pattern, *, private=False):
        """The bot's lines since the last that was expected, up to the one that matches."""
        window = private or self.channel

        def lines():
            new = self.heard(private=private)[self._read.get(window, 0) :]
            ends = [at for at, line in enumerate(new) if re.search(pattern, line)]
            return new[: ends[0] + 1] if ends else None

        found = wait_for(lines, lambda: f"{pattern} in:\n{self.wire()[-3000:]}")
        self._read[window] = self._read.get(window, 0) + len(found)
        return found

    def ask(self, text, pattern):
        """Say something in the channel, and return the bot's lines from then to the pattern."""
        self.send("VERSION")
        self._read[self.channel] = len(self.heard())
        self.say(text)
        return self.expect(pattern)


class Bot:
    """The bot, with its own event loop in a thread."""

    def __init__(self, database, network, **options):
        self.reports = []
        self._ready = threading.Event()
        serving = self._serve(database, network, options)
        self._thread = threading.Thread(target=asyncio.run, args=(serving,))
        self._thread.start()
        self._ready.wait()

    async def _serve(self, database, network, options):
        self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
        with suppress(asyncio.CancelledError):
            async with Hub(database, seed=1) as self.hub:
                self._ready.set()
                await bot.run(self.hub, network, self.reports.append, **options)

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def reported(self, pattern, times=1):
        def found():
            lines = [line for line in self.reports if re.search(pattern, line)]
            return len(lines) >= times and lines[-1]

        return wait_for(found, lambda: f"{pattern} in {self.reports}")

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()


class Served:
    """`nightfight serve`, as a process that may map at most 1 GB."""

    def __init__(self, database, arguments):
        self._log = database.with_name(f"serve-{next(_numbers)}.log")
        command = capped(*NIGHTFIGHT, "serve", "--db", database, "--port", "0", *arguments)
        with self._log.open("w") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)

    def output(self):
        return self._log.read_text()

    def reported(self, news):
        wait_for(lambda: news in self.output(), self.output)

    def stop(self):
        self._process.terminate()
        return self._process.wait()

    def close(self):
        end(self._process)
