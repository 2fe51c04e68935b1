"""How a view answers a script, a dialog, or a plain form."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import addresses
from games.commands.refusals import Refused
from games.models import Game, new_secret


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def is_script(request: HttpRequest) -> bool:
    """Sent by the live page's own script, which wants no more than a fragment or a sentence."""
    return "X-Live" in request.headers


def plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def command_id(request: HttpRequest) -> str:
    """The id that lets a command be sent twice and applied once."""
    sent = request.POST.get("command", "")
    return sent if re.fullmatch(r"[\w-]{1,64}", sent, re.ASCII) else new_secret()


def link(request: HttpRequest, right: str, secret: str) -> str:
    return addresses.origin(request) + reverse(f"{right}-link", args=[secret])


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """A refused command becomes the form's error, and what was entered stays."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def form_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, refused: bool = False
) -> HttpResponse:
    refused = refused or bool(context.get("form") and context["form"].errors)
    return render(request, template, context, status=422 if refused else 200)


def dialog(
    request: HttpRequest, template: str, context: dict[str, Any], *, refused: bool = False
) -> HttpResponse:
    """One template serves as a dialog over the table and, without scripts, as a page."""
    frame = (
        "frames/dialog.html"
        if is_htmx(request) or is_script(request)
        else "frames/dialog_page.html"
    )
    return form_page(request, template, {"frame": frame, **context}, refused=refused)


def outcome(request: HttpRequest, game: Game) -> str:
    """What this request's command did, for a dialog that stays open over the table's notices."""
    logged = game.actions.filter(group=game.group_id, command_id=command_id(request))
    return logged.values_list("text", flat=True).first() or ""


def done(request: HttpRequest, game: Game) -> HttpResponse:
    """The command went through: close the dialog, or go back to the table."""
    if is_script(request) or is_htmx(request):
        return HttpResponse(status=204, headers={"X-Revision": game.revision, "HX-Trigger": "done"})
    return redirect(game)
