"""The record books, and the games behind them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.commands.players import remember_record
from games.forms.group import HistoryForm, MemoryForm
from games.models import Game, Kind
from games.queries import players_of, with_seats
from games.records import Book, books_of
from games.rules.scoring import DEFAULT_SCORING, SCORINGS
from games.views import access
from games.views.paging import page_of
from games.views.responses import command_id, form_page, is_htmx, refusals_on

GAMES_A_PAGE = 25


def records(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_read(request, group_id)
    books = books_of(group)
    house = group.house_rules.get(Kind.OH_SHIT, {}).get("scoring", DEFAULT_SCORING)
    book = Book(group, request.GET.get("scoring", house), "computer" in request.GET)
    if book not in books and ("scoring" not in request.GET or book.scoring not in SCORINGS):
        book = books[0] if books else Book(group)
    standing = book.records()
    sizes = {str(record.players): record for record in standing}
    last = Game.objects.finished().filter(group=group).order_by("-ranked_at")
    latest = last.values_list("players", flat=True).first()
    chosen = sizes.get(request.GET.get("players", "")) or sizes.get(str(latest))
    chosen = chosen or next(iter(standing), None)
    context = {
        "group": group,
        "actor": actor,
        "book": book,
        "books": books,
        "records": standing,
        "chosen": chosen,
        "page": book.page(chosen.players) if chosen else None,
    }
    return render(request, "books/records.html", context)


def remember(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_change(request, group_id)
    form = MemoryForm(request.POST or None, players_of(group), group=group)
    if form.is_valid():
        with refusals_on(form):
            memory = form.memory()
            remember_record(group, actor, command_id(request), memory)
            query = {"scoring": memory.scoring, "players": memory.players}
            return redirect(reverse("records", args=[group.pk], query=query))
    return form_page(request, "books/remember.html", {"group": group, "actor": actor, "form": form})


def history(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_read(request, group_id)
    form = HistoryForm(request.GET, players_of(group), actor.keeper)
    context = {
        "group": group,
        "actor": actor,
        "form": form,
        "filtered": any(request.GET.get(name) for name in form.fields),
        **page_of(request, with_seats(form.games(group)), GAMES_A_PAGE),
    }
    template = "books/games.html" if is_htmx(request) else "books/history.html"
    return render(request, template, context)
