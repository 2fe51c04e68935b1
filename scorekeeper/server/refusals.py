"""Answers that need no database, thread or static file."""

from asgiref.typing import ASGISendCallable, HTTPResponseStartEvent
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from scorekeeper.storage import database

DAMAGED = "The database is damaged or missing, so the host must restore it from a backup."


class Refusal(Exception):
    def __init__(self, status: int, sentence: str, retry_after: int = 0) -> None:
        super().__init__(sentence)
        self.status = status
        self.retry_after = retry_after

    async def send(self, send: ASGISendCallable, *, live: bool = False) -> None:
        """With `live`, as the live page's script reads it: the app's mark and a bare sentence."""
        body = (str(self) if live else page(str(self))).encode()
        sent = [*headers("text/plain"), (b"x-scorekeeper", b"1")] if live else headers("text/html")
        sent.append((b"content-length", b"%d" % len(body)))
        if self.retry_after:
            sent.append((b"retry-after", b"%d" % self.retry_after))
        await send(response_start(self.status, sent))
        await send({"type": "http.response.body", "body": body, "more_body": False})


def storage_trouble(error: BaseException | None) -> str:
    """What to tell a phone if the error is the disk's or the database's, and otherwise nothing."""
    if database.caused_by_damage(error):
        return DAMAGED
    if fault := database.disk_fault(error):
        return f"The server’s disk {fault}, so nothing can be saved until the host makes room."
    if isinstance(error, OperationalError | InterfaceError):
        return "The database isn’t answering, so try again in a moment."
    return ""


def unavailable(request: HttpRequest, sentence: str) -> HttpResponse:
    """A 503, on which a phone keeps its tap and sends it again."""
    live = "X-Live" in request.headers or "HX-Request" in request.headers
    return HttpResponse(
        sentence if live else page(sentence),
        status=503,
        content_type=f"text/{'plain' if live else 'html'}; charset=utf-8",
        headers={"Retry-After": "2", "X-Scorekeeper": "1"},
    )


def page(sentence: str) -> str:
    return render_to_string("refusal.html", {"sentence": sentence})


def headers(content_type: str) -> list[tuple[bytes, bytes]]:
    """For a response that doesn't pass through Django's middleware."""
    return [
        (b"content-type", f"{content_type}; charset=utf-8".encode()),
        (b"cache-control", b"private, no-store, no-transform"),
        (b"content-security-policy", settings.CONTENT_SECURITY_POLICY.encode()),
        (b"referrer-policy", b"same-origin"),
        (b"x-content-type-options", b"nosniff"),
    ]


def response_start(status: int, sent: list[tuple[bytes, bytes]]) -> HTTPResponseStartEvent:
    return {"type": "http.response.start", "status": status, "headers": sent, "trailers": False}
