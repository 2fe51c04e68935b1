"""What one caller may ask of a public host, held before a request costs a thread."""

import asyncio
import math
import re
import time
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address, ip_network
from typing import IO

from asgiref.typing import ASGIReceiveCallable, HTTPScope
from django.conf import settings

from scorekeeper.server.refusals import Refusal

LINK = re.compile(r"/[kwjsr]/")
IMPORT = re.compile(r"/groups/\d+/import(/|$)")
SILENT_SECONDS = 30


def caller(scope: HTTPScope) -> str:
    """The address to count against. An IPv6 household has a whole /64 to pick from."""
    host = scope["client"][0] if scope["client"] else ""
    if ":" not in host:
        return host
    try:
        return str(IPv6Address(host).ipv4_mapped or ip_network(f"{host}/64", strict=False))
    except ValueError:
        return host


class Allowance:
    """So many of something for each caller, in a period that starts with their first."""

    MOST_CALLERS = 20_000

    def __init__(
        self, most: int, seconds: int, what: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.most, self.seconds, self.what, self.clock = most, seconds, what, clock
        self.used: OrderedDict[str, tuple[float, int]] = OrderedDict()

    def check(self, address: str) -> None:
        now = self.clock()
        while self.used and next(iter(self.used.values()))[0] <= now:
            self.used.popitem(last=False)
        until, count = self.used.get(address, (now, 0))
        if count >= self.most:
            minutes = math.ceil((until - now) / 60)
            wait = "a minute" if minutes == 1 else f"{minutes} minutes"
            sentence = f"Too many {self.what} from this address. Try again in {wait}."
            raise Refusal(429, sentence, retry_after=math.ceil(until - now))

    def spend(self, address: str) -> None:
        until, count = self.used.get(address, (self.clock() + self.seconds, 0))
        self.used[address] = until, count + 1
        if len(self.used) > self.MOST_CALLERS:
            self.used.popitem(last=False)


class Limits:
    def __init__(self) -> None:
        self.new_groups = Allowance(settings.LIMIT_NEW_GROUPS, 3600, "new groups")
        self.wrong_links = Allowance(settings.LIMIT_WRONG_LINKS, 600, "wrong links")

    def check(self, scope: HTTPScope) -> None:
        if starts_a_group(scope):
            self.new_groups.check(caller(scope))
        elif LINK.match(scope["path"]):
            self.wrong_links.check(caller(scope))

    def count(self, scope: HTTPScope, status: int) -> None:
        if status in (302, 303) and starts_a_group(scope):
            self.new_groups.spend(caller(scope))
        elif status == 404 and LINK.match(scope["path"]):
            self.wrong_links.spend(caller(scope))


def starts_a_group(scope: HTTPScope) -> bool:
    return scope["method"] == "POST" and scope["path"] == "/new"


async def read_body(scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes]) -> None:
    importing = IMPORT.match(scope["path"])
    most = settings.LIMIT_IMPORT_BYTES if importing else settings.LIMIT_REQUEST_BYTES
    if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
        raise too_large(most)
    while True:
        try:
            async with asyncio.timeout(SILENT_SECONDS):
                message = await receive()
        except TimeoutError:
            raise Refusal(408, "The rest of the request never arrived.") from None
        if message["type"] != "http.request":
            raise Refusal(400, "The request was cut short.")
        body.write(message["body"])
        if body.tell() > most:
            raise too_large(most)
        if not message["more_body"]:
            return


def too_large(most: int) -> Refusal:
    size = f"{most / 2**20:.3g} MB" if most >= 2**20 else f"{most / 2**10:.4g} KB"
    return Refusal(413, f"That is too large to send: the limit here is {size}.")
