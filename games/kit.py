"""All that a phone keeps for playing with no server, and that is the same for every group."""

import hashlib
import json
import re
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from games.commands.seating import LARGEST_START
from games.commands.start import FEWEST_PLAYERS, MOST_PLAYERS
from games.forms.rules import CHOICES, ORDERS
from games.forms.setup import SetupForm
from games.models import Kind, Presence
from games.names import LONGEST_NAME
from games.phone_templates import compiled, route
from games.rules.endings import ENDINGS, MOST_CARDS, MOST_HANDS, OWN_ENDING, ending_title
from games.rules.positions import HOUSE_RULES
from games.rules.scoring import SCORINGS
from games.rules.trumps import LONGEST_ORDER, TRUMP_NAMES, TRUMP_SIGNS
from games.screens.held import scorings_data

TEMPLATES = (
    *("table/pad.html", "table/board.html", "table/sheet.html", "table/result.html"),
    *("table/going_out.html", "table/places.html", "dialogs/rules.html"),
    *("dialogs/menu.html", "dialogs/correction.html", "dialogs/ending.html", "dialogs/seats.html"),
    *("parts/icon.html", "parts/command.html", "parts/chips.html", "parts/stairs.html"),
    *("away/home.html", "away/records.html", "away/waiting.html", "away/waiting_dialog.html"),
    *("away/needs_server.html", "away/ready.html", "away/attention.html", "away/csrf.html"),
)


class Kit(NamedTuple):
    url: str  # another whenever anything in the kit, the page or their files changes
    json: str
    page: str


def kit() -> Kit:
    return _build.__wrapped__() if settings.DEBUG else _build()


@cache
def _build() -> Kit:
    setup = SetupForm(None, None, [])
    page = render_to_string("away/page.html", {})
    contents = {
        "files": sorted({*re.findall(rf'"({settings.STATIC_URL}[^"]+)"', page), *_scripts()}),
        "worker": static("games/js/worker.js"),
        "templates": compiled(*TEMPLATES),
        "sentences": render_to_string("away/sentences.html"),
        "fields": {
            field.name: {"html": str(field), "label": field.label, "id_for_label": field.auto_id}
            for field in [setup["level"]]
        },
        "routes": {name: route(name, 1) for name in ("game", "group", "records", "hand-in")}
        | {name: route(name, 0) for name in ("home", "kept-page", "kept-groups")}
        | {"healthz": ["/healthz"]},
        "scorings": scorings_data(SCORINGS),
        "choices": CHOICES,
        "orders": ORDERS,
        "endings": {key: vars(ending) for key, ending in ENDINGS.items()},
        "own_ending": ending_title(OWN_ENDING),
        "options": {
            kind: {key: option._asdict() for key, option in options.items()}
            for kind, options in HOUSE_RULES.items()
        },
        "kinds": dict(Kind.choices),
        "presences": dict(Presence.choices),
        "suits": {suit: [name, TRUMP_SIGNS[suit]] for suit, name in TRUMP_NAMES.items()},
        "limits": {
            "fewest": FEWEST_PLAYERS,
            "players": MOST_PLAYERS,
            "cards": MOST_CARDS,
            "hands": MOST_HANDS,
            "name": LONGEST_NAME,
            "order": LONGEST_ORDER,
            "start": LARGEST_START,
        },
    }
    text = json.dumps(contents, ensure_ascii=False, separators=(",", ":"))
    url = reverse("kit", args=[hashlib.sha256((text + page).encode()).hexdigest()[:12]])
    return Kit(url, text, render_to_string("away/page.html", {"kit": url}))


def _scripts() -> list[str]:
    paths = (path.replace("\\", "/") for finder in get_finders() for path, _ in finder.list([]))
    return [static(path) for path in paths if re.match(r"games/js/(?!cards/|poster/)\w+/", path)]
