"""Upload or paste, check the preview, confirm; and undo."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.archive import previews, uploads
from games.archive.encodings import ENCODINGS
from games.archive.importing import undo_import
from games.archive.past import Choices, History, PastGame, house_scoring
from games.archive.planning import Plan, plan_import
from games.archive.refusals import Ambiguous, Unreadable
from games.archive.sheets.dates import DATE_ORDERS
from games.archive.sheets.scores import SCORE_STYLES
from games.commands.refusals import Conflict
from games.forms.sheets import SheetForm
from games.models import Group, Import, Player
from games.names import fold
from games.queries import with_seats
from games.rights import Actor
from games.rules.scoring import SCORINGS
from games.views import access
from games.views.responses import command_id, form_page, is_htmx

Stage = Import.Stage

MOST_SHOWN = 50  # games, and warnings
MOST_MATCHED = 200  # names; any others are matched by their spelling alone
MOST_OPTIONS = 40_000  # in all of their drop-downs
QUESTIONS = {"dates": DATE_ORDERS, "scores": SCORE_STYLES, "encoding": tuple(ENCODINGS)}


def start(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_change(request, group_id)
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    if form.is_valid():
        try:
            batch = uploads.keep(group, *form.sheet)
        except Unreadable as refusal:
            form.add_error(None, str(refusal))
        else:
            previews.begin(batch, Choices(house_scoring=house_scoring(group)))
            return redirect("import-file", group.pk, batch.pk)
    imports = group.imports.filter(stage__in=[Stage.WRITING, Stage.PUBLISHED]).defer("upload")
    context = {
        "group": group,
        "actor": actor,
        "form": form,
        "imports": imports.exclude(stage=Stage.PUBLISHED, added=0).order_by("-pk")[:MOST_SHOWN],
        "undone": "undone" in request.GET,
    }
    return form_page(request, "archive/start.html", context)


def file(request: HttpRequest, group_id: int, import_id: int) -> HttpResponse:
    """One address for a file at every stage, so that a reload always shows where it stands."""
    group, actor = access.group_to_change(request, group_id)
    batch = access.fetch(group.imports.exclude(stage=Stage.DISCARDED).defer("upload"), import_id)
    context: dict[str, Any] = {"group": group, "actor": actor, "batch": batch}
    polled = is_htmx(request) and request.method == "GET"
    stopped = timezone.now() - batch.touched_at > uploads.SILENT_FOR
    if batch.stage == Stage.WRITING and not (polled and stopped):
        response = render(request, "archive/progress.html", context | {"stopped": stopped})
    elif polled:
        return HttpResponse(headers={"HX-Refresh": "true"})
    elif batch.stage == Stage.UPLOADED:
        return _preview(request, group, actor, batch)
    else:
        doubtful = batch.games.shown().filter(pk__in=batch.to_correct).order_by("pk")
        response = render(
            request, "archive/published.html", context | {"rows": with_seats(doubtful)}
        )
    if is_htmx(request) and not polled:  # another phone confirmed this preview
        response["HX-Refresh"] = "true"
    return response


def _preview(request: HttpRequest, group: Group, actor: Actor, batch: Import) -> HttpResponse:
    posted = request.POST
    answered = {key: said for key in QUESTIONS if (said := posted.get(key, "")) in QUESTIONS[key]}
    scoring = posted.get("scoring", "") if posted.get("scoring") in SCORINGS else ""
    choices = Choices(scoring=scoring, house_scoring=house_scoring(group), **answered)
    players = list(group.players.shown().order_by("name", "number"))
    chosen = _chosen(posted, players)
    context: dict[str, Any] = {"group": group, "actor": actor, "batch": batch}
    context |= {"answered": answered, "choices": choices, "players": players, "chosen": chosen}
    context["encodings"] = ENCODINGS
    if "confirm" in posted:
        try:
            uploads.confirm(batch, actor, choices, chosen)
        except Ambiguous:
            pass  # the preview asks
        except Unreadable as refusal:
            context["refusal"] = str(refusal)
        else:
            return redirect("import-file", group.pk, batch.pk)

    answers = choices, tuple(chosen.items())
    found = previews.preview_of(batch, answers, lambda: _look(batch, choices, players, chosen))
    context |= found or {"unready": True}
    return form_page(request, "archive/preview.html", context, refused="refusal" in context)


def _look(
    batch: Import, choices: Choices, players: list[Player], chosen: uploads.Chosen
) -> previews.Preview:
    """No more than the page shows, since it is kept until it is fetched."""
    found: previews.Preview = {}
    try:
        history = uploads.read(batch, choices)
        matches = uploads.matches_for(history, chosen)
        found |= _of_history(history, choices, players, matches)
        found |= _of_plan(plan_import(batch.group, history, matches))
    except Ambiguous as question:
        found["question"] = question.copy()
    except Unreadable as refusal:
        found["refusal"] = str(refusal)
    return found


def _chosen(posted: QueryDict, players: list[Player]) -> uploads.Chosen:
    answers: dict[str, int | None] = {"new": None, **{str(p.pk): p.pk for p in players}}
    said = {i: posted.get(f"who-{i}", "") for i in range(MOST_MATCHED)}
    return {i: answers[answer] for i, answer in said.items() if answer in answers}


def _of_history(
    history: History, choices: Choices, players: list[Player], matches: dict[str, int | None]
) -> dict[str, Any]:
    spelled = {fold(player.label): player.pk for player in players}
    names = history.names()[: min(MOST_MATCHED, MOST_OPTIONS // max(len(players), 1))]
    titles = {key: scoring.title for key, scoring in SCORINGS.items()}
    usual = "As the file says" if history.states_scoring else titles.pop(choices.house_scoring)
    return {
        "fitting": history.fitting,
        "encoding_guessed": history.encoding_guessed,
        "warnings": history.warnings[:MOST_SHOWN],
        "more_warnings": max(len(history.warnings) - MOST_SHOWN, 0),
        "scorings": [("", usual), *titles.items()],
        "names": [(name, matches.get(name, spelled.get(fold(name)))) for name in names],
    }


def _of_plan(plan: Plan) -> dict[str, Any]:
    # The new games come first, since they are what there is to check.
    games = sorted(zip(plan.history.games, plan.known, strict=True), key=lambda pair: pair[1])
    return {
        "new": len(plan.new_games),
        "skipped": sum(plan.known),
        "games": [(game, known, _result(game)) for game, known in games[:MOST_SHOWN]],
        "more_games": max(len(games) - MOST_SHOWN, 0),
    }


def _result(game: PastGame) -> list[tuple[str, int | None, bool]]:
    winners = game.winners()
    return [(name, total, name in winners) for name, total in game.result()]


@require_POST
def undo(request: HttpRequest, group_id: int, import_id: int) -> HttpResponse:
    group, actor = access.group_to_change(request, group_id)
    with suppress(Conflict):  # another keeper was quicker, with the same result
        undo_import(group, actor, command_id(request), min(import_id, access.LARGEST_ID))
    uploads.clear_away()
    return redirect(reverse("import", args=[group.pk], query={"undone": 1}))
