"""The whole site as one ASGI application: streams on the event loop, Django in a few threads.

Both bodies wait in a spool, so a phone at the edge of the Wi-Fi never ties up a thread, and a
request crosses between the loop and its thread only once each way.
"""

import asyncio
import logging
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.wsgi import get_wsgi_application
from django.db import connection
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from games import live
from scorekeeper.limits import Limits, read_body
from scorekeeper.refusals import Refusal, storage_trouble
from scorekeeper.stream import Streams

logger = logging.getLogger(__name__)

THREADS = 8
LIVE_PATH = re.compile(r"/games/\d+(/[\w-]+)?")
# A larger body waits on disk, and is sent in parts of this size.
IN_MEMORY = 2**18

Headers = list[tuple[bytes, bytes]]


class Site:
    def __init__(self, streams: Streams) -> None:
        self.streams = streams
        self.limits = Limits()
        self.django = get_wsgi_application()
        self.threads = streams.threads = ThreadPoolExecutor(THREADS, "django")
        self.live_threads: dict[str, ThreadPoolExecutor] = {}
        if connection.vendor == "sqlite":
            # These never wait for a network, so more threads would only fight over the GIL, which
            # doubles their cost. Taps have a thread of their own, since they may wait for the lock.
            self.live_threads = {
                method: ThreadPoolExecutor(1, method) for method in ("GET", "POST")
            }

    def threads_for(self, request: dict[str, Any]) -> ThreadPoolExecutor:
        from_table = "HTTP_X_LIVE" in request and LIVE_PATH.fullmatch(request["PATH_INFO"])
        return (
            self.live_threads.get(request["REQUEST_METHOD"], self.threads)
            if from_table
            else self.threads
        )

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        try:
            if scope["path"].startswith(live.STREAM_PATH):
                await self.streams(scope, receive, send)
            else:
                await self.page(scope, receive, send)
        except Refusal as refusal:
            await refusal.send(send)
        except Exception as error:
            # Spools and streamed responses fail outside Django.
            if not (sentence := storage_trouble(error)):
                raise
            logger.error(sentence)
            refused = Refusal(503, sentence, retry_after=2)
            await refused.send(send, live=b"x-live" in dict(scope["headers"]))

    async def page(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        self.limits.check(scope)
        with SpooledTemporaryFile(IN_MEMORY) as asked, SpooledTemporaryFile(IN_MEMORY) as answer:
            await read_body(scope, receive, asked)
            request = environ(scope, asked)
            is_tap = scope["method"] == "POST" and "HTTP_X_LIVE" in request
            with live.taps.serving() if is_tap else nullcontext():
                status, headers = await asyncio.get_running_loop().run_in_executor(
                    self.threads_for(request), self.ask_django, request, answer
                )
            self.limits.count(scope, status)
            answer.seek(0)
            await send({"type": "http.response.start", "status": status, "headers": headers})
            more = True
            while more:
                part = answer.read(IN_MEMORY)
                more = len(part) == IN_MEMORY
                await send({"type": "http.response.body", "body": part, "more_body": more})

    def ask_django(self, request: dict[str, Any], answer: IO[bytes]) -> tuple[int, Headers]:
        headers: Headers = []

        def start_response(status: str, pairs: list[tuple[str, str]], *_: Any) -> Any:
            headers.extend((name.encode(), text.strip().encode("latin-1")) for name, text in pairs)

        response: Any = self.django(request, start_response)
        with closing(response):
            for part in response:
                answer.write(part)
        status = response.status_code
        if not response.has_header("Content-Length") and status not in (204, 304):
            headers.append((b"content-length", b"%d" % answer.tell()))
        return status, headers


def environ(scope: HTTPScope, body: IO[bytes]) -> dict[str, Any]:
    """The request as WSGI has it, given its body, just written."""
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        # With an underscore, one header could pass for another.
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            before = headers[key] + ("; " if name == b"cookie" else ",") if key in headers else ""
            headers[key] = before + value.decode("latin-1")
    length = body.tell()
    body.seek(0)
    host, port = scope["server"] or ("localhost", 80)
    return {
        **headers,
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(length),
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
