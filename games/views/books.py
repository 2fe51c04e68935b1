"""The record books, and the games behind them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.commands.players import remember_record
from games.forms.group import HistoryForm, MemoryForm
from games.models import Kind, Status
from games.queries import last_in_books, players_of, usual_rules, with_seats
from games.records import Book, books_of
from games.rules.scoring import DEFAULT_SCORING, SCORINGS
from games.screens import posters
from games.views import access
from games.views.paging import page_of
from games.views.responses import command_id, form_page, is_htmx, refusals_on
from games.views.statistics import shithead_records

GAMES_A_PAGE = 25


def records(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_browse(request, group_id)
    last = last_in_books(group)
    if last and last.kind == Kind.SHITHEAD and not request.GET:
        return shithead_records(request, group_id)
    books = books_of(group)
    imported = last and last.batch_id and last.kind == Kind.OH_SHIT
    usual = last.scoring if last and imported else usual_rules(group).get("scoring")
    book = Book(
        group, request.GET.get("scoring", usual or DEFAULT_SCORING), "computer" in request.GET
    )
    if book not in books and ("scoring" not in request.GET or book.scoring not in SCORINGS):
        played = [book for book in books if last and book.scoring == last.scoring]
        book = (played or books or [Book(group)])[0]
    standing = book.records()
    sizes = {str(record.players): record for record in standing}
    chosen = sizes.get(request.GET.get("players", "")) or sizes.get(str(last and last.players))
    chosen = chosen or next(iter(standing), None)
    page = book.page(chosen.players) if chosen else None
    context = {
        "group": group,
        "actor": actor,
        "book": book,
        "books": books,
        "records": standing,
        "chosen": chosen,
        "page": page,
        "poster": page and posters.record(book, page),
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
    group, actor = access.group_to_browse(request, group_id)
    form = HistoryForm(request.GET, players_of(group), actor.keeper)
    games = form.games(group)
    games = games if actor.reads_group else games.exclude(status=Status.PLAYING)
    context = {
        "group": group,
        "actor": actor,
        "form": form,
        "filtered": any(request.GET.get(name) for name in form.fields),
        **page_of(request, with_seats(games), GAMES_A_PAGE),
    }
    template = "books/games.html" if is_htmx(request) else "books/history.html"
    return render(request, template, context)
