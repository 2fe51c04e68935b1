"""The whole site as one ASGI application: streams on the event loop, Django in a few threads."""

from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from games import live
from scorekeeper.limits import Limits, read_body
from scorekeeper.refusals import Refusal
from scorekeeper.stream import Streams

THREADS = 8


class Site:
    def __init__(self, streams: Streams) -> None:
        self.streams = streams
        self.limits = Limits()
        wsgi: Any = get_wsgi_application()
        self.django: Any = WSGIMiddleware(wsgi, workers=THREADS)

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

    async def page(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        self.limits.check(scope)
        with SpooledTemporaryFile(max_size=2**18) as body:
            await read_body(scope, receive, body)
            size = body.tell()
            body.seek(0)
            # Django reads no further than the stated length, and a chunked request states none.
            others = [header for header in scope["headers"] if header[0] != b"content-length"]
            scope["headers"] = [*others, (b"content-length", b"%d" % size)]

            async def replay() -> dict[str, Any]:
                part = body.read(2**16)
                return {"type": "http.request", "body": part, "more_body": body.tell() < size}

            async def count(message: Any) -> None:
                if message["type"] == "http.response.start":
                    self.limits.count(scope, message["status"])
                await send(message)

            await self.django(scope, replay, count)
