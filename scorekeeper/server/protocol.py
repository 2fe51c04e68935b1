"""uvicorn's HTTP, with the bounds that it lacks: on connections, and a head's size and time."""

import asyncio

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from scorekeeper.server import limits

LONGEST_HEAD = 64 * 1024


class BoundedHttp(HttpToolsProtocol):
    head_bytes = 0
    head_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.expect_head()
        if len(self.connections) > settings.LIMIT_CONNECTIONS:
            transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.expect_head()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.head_due:
            self.head_bytes += len(data)
            if self.head_bytes > LONGEST_HEAD:
                self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self.stop_waiting()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_waiting()
        super().connection_lost(exc)

    def expect_head(self) -> None:
        if self.head_due is None:
            self.head_due = self.loop.call_later(limits.SILENT_SECONDS, self.transport.close)

    def stop_waiting(self) -> None:
        if self.head_due:
            self.head_due.cancel()
        self.head_due, self.head_bytes = None, 0
