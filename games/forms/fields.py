"""Fields that several forms share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from games.commands.players import Person, namesakes
from games.models import Player
from games.names import fold, read_name
from games.rules.endings import ENDINGS, OWN_ENDING, read_sizes
from games.wording import YOU

ANOTHER = "another"
ENDING_CHOICES = [
    *((key, ending.title) for key, ending in ENDINGS.items()),
    (OWN_ENDING, "Our own"),
]


class NameField(forms.CharField):
    default_error_messages = {"required": "A name can’t be blank."}

    def to_python(self, value: Any) -> str:
        try:
            return read_name(value) if value and (self.required or value.strip()) else ""
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


@dataclass
class Who:
    """A name as it was typed or tapped, and what came of it."""

    key: str  # ends the names of its inputs
    typed: str = ""
    player: str = ""  # the id behind a tapped chip
    same: str = ""  # the answer to "the same Paul, or another?"
    person: Person | None = None
    error: str = ""
    namesakes: list[Player] = field(default_factory=list)
    asks: bool = False

    @classmethod
    def posted(cls, data: Any, key: str) -> "Who":
        return cls(key, *(data.get(f"{name}-{key}", "") for name in ("name", "player", "same")))

    def identify(self, players: list[Player], also_new: list[str] | None = None) -> Person | None:
        """Who is meant. A name that the group has already is asked about, never guessed."""
        by_id = {str(player.pk): player for player in players}
        tapped = by_id.get(self.player)
        if tapped and fold(self.typed) in ("", fold(tapped.label)):
            self.person = Person(tapped.name, tapped.pk)
            return self.person
        try:
            name = read_name(self.typed)
        except ValueError as error:
            self.error = str(error)
            return None
        self.namesakes = namesakes(players, name)
        self.asks = bool(self.namesakes) or fold(name) in map(fold, also_new or [])
        if by_id.get(self.same) in self.namesakes:
            self.person = Person(name, int(self.same))
        elif self.same == ANOTHER or not self.asks:
            # "paul", once confirmed as another Paul, is spelled like the first.
            alike = [p.name for p in self.namesakes if fold(p.name) == fold(name)]
            self.person = Person(alike[0] if alike and name.islower() else name)
        elif self.namesakes:
            self.error = f"The same {self.namesakes[0].name}, or another?"
        else:
            self.error = f"{name} is at this table already. Change the name, or is this another?"
        return self.person


def identify_all(rows: Sequence[Who], players: list[Player]) -> None:
    """The people of one table, each of whom can sit there once."""
    seated: list[Person] = []
    for row in rows:
        person = row.identify(players, [p.name for p in seated if p.player_id is None])
        if person and person.player_id in {p.player_id for p in seated} - {None}:
            row.error = f"{row.typed.strip()} has a seat already."
        elif person and person.name == YOU and len(rows) > 1:
            row.error = "“You” will do against the computer. Type a name for the others to see."
        elif person:
            seated.append(person)


def day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": "Write the date like 2024-12-26."},
    )


def offer(field: forms.Field, choices: Sequence[tuple[Any, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class HandsForm(forms.Form):
    """One of the three endings, or a typed list of hand sizes."""

    ending = forms.ChoiceField(choices=ENDING_CHOICES, required=False)
    sizes = forms.CharField(required=False, max_length=1000)

    endings = ENDINGS

    def chosen_sizes(self) -> tuple[int, ...]:
        ending, typed = self.cleaned_data.get("ending"), self.cleaned_data.get("sizes", "")
        if ending in ENDINGS or not (ending or typed):
            return ENDINGS[ending or "new"].sizes
        try:
            return read_sizes(typed)
        except ValueError as error:
            if "sizes" not in self.errors:
                self.add_error("sizes", str(error))
            return ()
