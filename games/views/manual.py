"""Pages that are the same for everyone."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse

from games.rules.endings import ENDINGS
from games.rules.positions import HOUSE_RULES
from games.rules.scoring import SCORINGS


def _page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """With `?game=`, it leads back to that game."""
    asked = request.GET.get("game", "")
    from_game = int(asked) if re.fullmatch(r"[0-9]{1,15}", asked) else None
    return render(request, template, {"from_game": from_game, **context})


def rules(request: HttpRequest) -> HttpResponse:
    context = {"endings": ENDINGS, "scorings": SCORINGS, "options": HOUSE_RULES["oh-shit"]}
    return _page(request, "manual/oh_shit.html", **context)


def shithead_rules(request: HttpRequest) -> HttpResponse:
    return _page(request, "manual/shithead.html", options=HOUSE_RULES["shithead"])


def far_away(request: HttpRequest) -> HttpResponse:
    return _page(request, "manual/far_away.html")


def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put the app on its home screen."""
    icons = [
        {
            "src": static(f"games/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "Scorekeeper",
        "id": "/",  # so that an icon from before the kept page is updated, not doubled
        "start_url": reverse("kept-page"),
        "display": "standalone",
        "background_color": "#1e4a3b",
        "theme_color": "#1e4a3b",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
