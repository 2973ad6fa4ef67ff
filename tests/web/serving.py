"""A real server on loopback, in a thread of its own, and clients for it."""

import asyncio
import itertools
import json
import queue
import threading
import time
from contextlib import contextmanager, suppress

import httpx

from nightfight.table.hub import FloodGate, Hub
from nightfight.web import server
from nightfight.web.settings import WebSettings

PATIENCE = 30


class Served:
    """`beside(hub, table)` is another front end to run. Tests outpace people, so by default
    the limit on commands is lifted."""

    def __init__(self, path, *, seed=1, limited=False, beside=None, url=None):
        self.path, self.port = path, 0
        self._seed, self._limited, self._beside, self._url = seed, limited, beside, url
        self._clients = []

    def start(self):
        reports = queue.Queue()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(reports.put)))
        self._thread.start()
        self.reported = reports.get(timeout=PATIENCE)
        self.link = self.reported.split()[-1]
        self.address, self.token = self.link.split("/#")
        self.port = httpx.URL(self.address).port
        return self

    async def _serve(self, report):
        self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
        with suppress(asyncio.CancelledError):
            async with Hub(self.path, self._seed) as self.hub, asyncio.TaskGroup() as group:
                if not self._limited:
                    self.hub.gate = FloodGate(itertools.count().__next__)
                self.table = await self.hub.call(lambda service: service.open())
                settings = WebSettings(port=self.port, url=self._url)
                group.create_task(server.run(self.hub, settings, self.table, report))
                if self._beside:
                    group.create_task(self._beside(self.hub, self.table))

    def stop(self):
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        for client in self._clients:
            client.close()

    def client(self, token=None):
        self._clients.append(client := Client(self.address, token or self.token))
        return client

    def invite(self, name, rank="player"):
        """A client for a new link."""
        invitation = {"name": name, "rank": rank, "share": True}
        link = self.client().post("/page/links", json=invitation).json()
        client = self.client(link["token"])
        client.login = link["login"]
        return client


class Client(httpx.Client):
    def __init__(self, address, token):
        headers = {"authorization": f"Bearer {token}"}
        super().__init__(
            base_url=address, headers=headers, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.token, self.link = token, f"{address}/#{token}"

    def send_line(self, line, **more):
        return self.post("/api/lines", json={"line": line, **more}).json()

    def say(self, *lines):
        for line in lines:
            result = self.send_line(line)
            assert not result["refused"], result
        return result

    def state(self):
        return self.get("/api/state").json()["events"][0]

    @contextmanager
    def events(self, path="/api/events", method="GET", **more):
        """An iterator of (name, data), which ends when the stream does."""
        with self.stream(method, path, **more) as response:
            assert response.status_code == 200
            yield _frames(response.iter_lines())


def _frames(lines):
    heard = time.monotonic()
    for line in lines:
        # The server's pulse would keep a test waiting for ever.
        assert time.monotonic() - heard < PATIENCE, "No event came"
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))
            heard = time.monotonic()
