"""Answers that need no template, database or thread."""

from django.conf import settings
from django.utils.html import escape
from uvicorn._types import ASGISendCallable


class Refusal(Exception):
    def __init__(self, status: int, sentence: str, retry_after: int = 0) -> None:
        super().__init__(sentence)
        self.status = status
        self.retry_after = retry_after

    async def send(self, send: ASGISendCallable) -> None:
        body = page(str(self)).encode()
        sent = [*headers("text/html"), (b"content-length", b"%d" % len(body))]
        if self.retry_after:
            sent.append((b"retry-after", b"%d" % self.retry_after))
        await send({"type": "http.response.start", "status": self.status, "headers": sent})
        await send({"type": "http.response.body", "body": body})


def page(sentence: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><title>Scorekeeper</title>'
        f"<main><h1>Sorry</h1><p>{escape(sentence)}</p></main></html>"
    )


def headers(content_type: str) -> list[tuple[bytes, bytes]]:
    """For a response that doesn't pass through Django's middleware."""
    return [
        (b"content-type", f"{content_type}; charset=utf-8".encode()),
        (b"cache-control", b"private, no-store, no-transform"),
        (b"content-security-policy", settings.CONTENT_SECURITY_POLICY.encode()),
        (b"referrer-policy", b"same-origin"),
        (b"x-content-type-options", b"nosniff"),
    ]
