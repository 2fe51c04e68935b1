"""Forms about a group: its name, its people and its past."""

from datetime import date
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef

from games.commands.players import Memory
from games.forms.fields import NameField, Who, day_field, offer, time_zones
from games.forms.past_games import TABLE_SIZES, AboutForm, size_field, total_field
from games.models import Game, Group, Kind, Player, Seat, Status
from games.models.games import GameQuerySet

REGULAR = 200  # games played


class GroupForm(forms.Form):
    name = NameField(label="Name")
    time_zone = forms.ChoiceField(
        label="Time zone", choices=lambda: [(zone, zone) for zone in sorted(time_zones())]
    )


class DeleteGroupForm(forms.Form):
    name = NameField(
        label="Type the group’s name to delete it",
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": "Nothing was deleted. Type the group’s name first."},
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


class MemoryForm(PersonForm, AboutForm):
    total = total_field("Total")
    size = size_field()

    def clean(self) -> None:
        super().clean()
        if self.who.person and not self.errors:
            self.query_totals(self.about(), [(self.who.person.name, self.cleaned_data["total"])])
            self.require_sure()

    def memory(self) -> Memory:
        data, about = self.cleaned_data, self.about()
        assert self.who.person is not None
        figures = data["total"], data["size"]
        return Memory(self.who.person, *figures, about.day, about.ending, about.scoring, about.note)


class HistoryForm(forms.Form):
    player = forms.TypedChoiceField(label="Player", coerce=int, required=False)
    size = forms.TypedChoiceField(
        label="Players",
        coerce=int,
        required=False,
        choices=[("", "Any number"), *((n, n) for n in TABLE_SIZES)],
    )
    since = day_field("From")
    until = day_field("To")
    show = forms.ChoiceField(
        label="Games", required=False, choices=[("", "Both games"), *Kind.choices]
    )

    def __init__(self, data: Any, players: list[Player], keeper: bool) -> None:
        super().__init__(data)
        offer(self.fields["player"], [("", "Anyone"), *((p.pk, p.label) for p in players)])
        if keeper:
            deleted = (Status.DELETED, "Deleted games")
            offer(self.fields["show"], [("", "Both games"), *Kind.choices, deleted])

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
