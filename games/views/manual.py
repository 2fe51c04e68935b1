"""Pages that are the same for everyone."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static

from games.forms.setup import OPTIONS
from games.rules.endings import ENDINGS
from games.rules.scoring import SCORINGS


def rules(request: HttpRequest) -> HttpResponse:
    context = {"endings": ENDINGS, "scorings": SCORINGS, "options": OPTIONS["oh-shit"]}
    return render(request, "manual/oh_shit.html", context)


def shithead_rules(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/shithead.html", {"options": OPTIONS["shithead"]})


def far_away(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/far_away.html")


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
        "start_url": "/",
        "display": "standalone",
        "background_color": "#1e4a3b",
        "theme_color": "#1e4a3b",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
