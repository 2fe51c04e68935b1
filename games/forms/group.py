"""Forms about a group: its name, its people and its past."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.commands.players import Memory
from games.commands.start import FEWEST_PLAYERS, MOST_PLAYERS
from games.forms.fields import NameField, Who, time_zones
from games.models import Game, Group, Kind, Player, Seat, Status
from games.models.games import GameQuerySet
from games.rules.endings import ENDINGS
from games.rules.scoring import DEFAULT_SCORING, SCORINGS

TABLE_SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
LARGEST_TOTAL = 99_999
REGULAR = 200  # games played


def _day(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": "Write the date like 2024-12-26."},
    )


class GroupForm(forms.Form):
    name = NameField(label="Name")
    time_zone = forms.ChoiceField(
        label="Time zone", choices=lambda: [(zone, zone) for zone in sorted(time_zones())]
    )


class RenameForm(forms.Form):
    name = NameField(label="Name")


class PersonForm(forms.Form):
    """Asks for one person: a player of the group, or a new name."""

    def __init__(self, data: Any, players: list[Player], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.players = players
        self.who = Who.posted(self.data, "who")

    def clean(self) -> None:
        if self.who.identify(self.players) is None:
            self.add_error(None, "Check the name above.")


class MemoryForm(PersonForm):
    total = forms.IntegerField(
        label="Total",
        min_value=-LARGEST_TOTAL,
        max_value=LARGEST_TOTAL,
        error_messages={"required": "What was the total?"},
    )
    size = forms.TypedChoiceField(
        label="Players at the table", coerce=int, choices=[(n, n) for n in TABLE_SIZES], initial=4
    )
    date = _day("Date, if known")
    ending = forms.ChoiceField(
        label="Ending, if known",
        required=False,
        choices=[("", "Not known"), *((key, ending.title) for key, ending in ENDINGS.items())],
    )
    scoring = forms.ChoiceField(
        label="Scoring", required=False, choices=[(key, s.title) for key, s in SCORINGS.items()]
    )

    def clean_date(self) -> Any:
        day = self.cleaned_data["date"]
        # Tomorrow has begun somewhere.
        if day and day > timezone.now().date() + timedelta(days=1):
            raise forms.ValidationError("That date is still to come.")
        if day and day.year < 1900:
            raise forms.ValidationError("Give a year from 1900 on, or leave the date out.")
        return day

    def memory(self) -> Memory:
        data = self.cleaned_data
        assert self.who.person is not None
        scoring = data["scoring"] or DEFAULT_SCORING
        return Memory(
            self.who.person, data["total"], data["size"], data["date"], data["ending"], scoring
        )


class HistoryForm(forms.Form):
    player = forms.TypedChoiceField(label="Player", coerce=int, required=False)
    size = forms.TypedChoiceField(
        label="Players",
        coerce=int,
        required=False,
        choices=[("", "Any number"), *((n, n) for n in TABLE_SIZES)],
    )
    since = _day("From")
    until = _day("To")
    show = forms.ChoiceField(
        label="Games", required=False, choices=[("", "Both games"), *Kind.choices]
    )

    def __init__(self, data: Any, players: list[Player], keeper: bool) -> None:
        super().__init__(data)
        player, show = self.fields["player"], self.fields["show"]
        assert isinstance(player, forms.ChoiceField)
        assert isinstance(show, forms.ChoiceField)
        player.choices = [("", "Anyone"), *((p.pk, p.label) for p in players)]
        if keeper:
            show.choices = [("", "Both games"), *Kind.choices, (Status.DELETED, "Deleted games")]

    def games(self, group: Group) -> GameQuerySet:
        """The latest first. A filter that can't be read is shown as an error and left out."""
        self.is_valid()
        data = self.cleaned_data
        games = Game.objects.filter(group=group)
        if data.get("show") == Status.DELETED:
            games = games.filter(status=Status.DELETED)
        else:
            # Not `shown()`: with a list of statuses, SQLite sorts every game to find the latest.
            games = games.exclude(status__in=[Status.DELETED, Status.IMPORTING])
            games = games.filter(kind=data["show"]) if data.get("show") else games
        if data.get("player"):
            # A regular is soon found by walking back through the games, but a rare guest is not.
            seats = Seat.objects.filter(player=data["player"])
            if len(few := list(seats.values_list("game", flat=True)[:REGULAR])) < REGULAR:
                games = games.filter(pk__in=few)
            else:
                games = games.filter(Exists(seats.filter(game=OuterRef("pk"))))
        filters: dict[str, int | date | None] = {
            "players": data.get("size"),
            "date__gte": data.get("since"),
            "date__lte": data.get("until"),
        }
        return games.filter(**{k: v for k, v in filters.items() if v}).order_by("-ranked_at", "-pk")
