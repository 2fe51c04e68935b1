"""What holds for every response of Django's."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from scorekeeper.refusals import page

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]


def guarded(view: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        response.setdefault("X-Robots-Tag", "noindex")
        # One server has phones on plain Wi-Fi, which would drop a Secure cookie, and behind HTTPS.
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        if not request.is_secure():
            # Browsers ignore it there, and say so in the console.
            response.headers.pop("Cross-Origin-Opener-Policy")
        return response

    return respond


class DatabaseAway(MiddlewareMixin):
    """A restarting database or a full disk is a reason to try again, not a bug."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database didn’t answer", exc_info=error)
        return HttpResponse(
            page("The database isn’t answering. Try again in a moment."),
            status=503,
            headers={"Retry-After": "2"},
        )
