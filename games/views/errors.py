"""Pages for when there is no page."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.views.responses import is_script, plain
from scorekeeper.server.refusals import storage_trouble, unavailable


def _trouble(
    request: HttpRequest, status: int, title: str, text: str, **more: bool
) -> HttpResponse:
    if is_script(request):
        return plain(text, status)
    return render(request, "trouble.html", {"title": title, "text": text, **more}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _trouble(request, 400, "That made no sense", "The request could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "This phone may look, but not change anything. Ask a scorekeeper for the keeper link."
    return _trouble(request, 403, "For scorekeepers only", text, needs_link=True)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "Nothing was changed. Allow cookies for this address, reload the page and try again."
    response = _trouble(request, 403, "That page had gone stale", text)
    response["X-Scorekeeper"] = "1"
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = (
        "There is nothing here for this phone. Scan the code on the table, or ask a "
        "scorekeeper for the link: an old one may have been replaced."
    )
    return _trouble(request, 404, "You need the link", text, needs_link=True)


def server_error(request: HttpRequest) -> HttpResponse:
    # Middleware hears only of a view's errors, and an upload is written to disk before the view.
    if sentence := storage_trouble(sys.exception()):
        return unavailable(request, sentence)
    # No promise about the scores: damaged data can raise any error at all.
    text = "Something went wrong on the server, and its log has the details."
    return _trouble(request, 500, "Oh, shit", text)
