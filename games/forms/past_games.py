"""Adding a game that was played on paper, and putting one right."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils import timezone

from games.commands.past_games import About, Edit, has_stated_places, has_stated_totals
from games.commands.start import FEWEST_PLAYERS, MOST_PLAYERS, Place, Plan
from games.days import Year, plain
from games.forms.fields import Who, day_field, identify_all, offer
from games.models import Game, Group, Kind, Player, Source
from games.models.games import LONGEST_NOTE
from games.names import tidy
from games.queries import likely_totals, own_scorings, usual_rules, with_seats
from games.rules.endings import ENDINGS, ending_title, read_sizes
from games.rules.house import MADE_OR_MISSED, Rules
from games.rules.scoring import DEFAULT_SCORING, SCORINGS, in_order, possible_totals, scoring_of
from games.sheet import Sheet
from games.wording import listed, ordinal, whose

TABLE_SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
LARGEST_TOTAL = 99_999
FIRST_YEAR = 1900


def total_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=-LARGEST_TOTAL,
        max_value=LARGEST_TOTAL,
        error_messages={"required": "What was the total?", "invalid": "A total is a whole number."},
    )


def size_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Players at the table", coerce=int, choices=[(n, n) for n in TABLE_SIZES], initial=4
    )


def _past(day: dt.date | None) -> dt.date | None:
    if day and day.year < FIRST_YEAR:
        raise forms.ValidationError(f"Give a year from {FIRST_YEAR} on, or leave the date out.")
    # Tomorrow has begun somewhere.
    if day and day > timezone.now().date() + dt.timedelta(days=1):
        raise forms.ValidationError("That date is still to come.")
    return day


def initial_of(game: Game) -> dict[str, Any]:
    when = {"year": game.date.year} if game.date and game.year_only else {"date": game.date}
    return when | {"ending": game.ending, "scoring": game.scoring}


class AboutForm(forms.Form):
    """When a game was and by which rules, and a second look at whatever seems unlikely."""

    date = day_field("Date")
    year = forms.IntegerField(
        label="Or just the year",
        required=False,
        min_value=1,
        max_value=dt.MAXYEAR,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], "Write it like 2019."),
    )
    note = forms.CharField(label="A note, if you like", required=False, max_length=LONGEST_NOTE)
    ending = forms.ChoiceField(label="Ending, if known", required=False)
    scoring = forms.ChoiceField(label="Scoring", required=False)

    def __init__(self, data: Any, group: Group | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.group = group
        self.doubts: list[str] = []
        usual = self.initial.setdefault(
            "scoring", usual_rules(group).get("scoring", DEFAULT_SCORING)
        )
        scorings = [*SCORINGS, usual, *(own_scorings(group) if group else [])]
        offer(self.fields["scoring"], [(key, scoring_of(key).title) for key in in_order(scorings)])
        endings = dict.fromkeys(filter(None, [*ENDINGS, self.initial.get("ending")]))
        offer(self.fields["ending"], [("", "Not known"), *((e, ending_title(e)) for e in endings)])

    @property
    def doubt(self) -> str:
        """Its tick box sends it back, so that a tick doesn't answer for another doubt."""
        return " ".join(self.doubts)

    def clean_date(self) -> dt.date | None:
        return _past(self.cleaned_data["date"])

    def clean_year(self) -> int | None:
        year: int | None = self.cleaned_data["year"]
        _past(Year(year, 1, 1) if year else None)
        return year

    def about(self) -> About:
        """What a post leaves out stays as it was."""
        data = dict(self.initial) | {k: v for k, v in self.cleaned_data.items() if k in self.data}
        scoring = data["scoring"] or self.initial["scoring"]
        return About(self._day(data), tidy(data.get("note", "")), data.get("ending", ""), scoring)

    def _day(self, data: dict[str, Any]) -> dt.date | None:
        day: dt.date | None = data.get("date")
        year: int | None = data.get("year")
        # Where both are given, one was filled in beforehand, and the other is the answer.
        if year and day in (None, self.initial.get("date")):
            day = Year(year, 1, 1)
        elif year and day and year not in (day.year, self.initial.get("year")):
            raise forms.ValidationError("Give a date or just a year, but not both.")
        return day

    def query_totals(self, about: About, totals: list[tuple[str, int]]) -> None:
        likely, game = likely_totals(self.group, about.scoring), "A game"
        if ending := ENDINGS.get(about.ending):
            likely = possible_totals(ending.sizes, about.scoring)
            game = f"The {ending.title} ending"
        if odd := [f"{whose(name)} {total}" for name, total in totals if total not in likely]:
            self.doubts.append(f"Check {listed(odd)}. {game} gives {likely[0]} to {likely[-1]}.")

    def require_sure(self) -> None:
        if self.data.get("sure") == self.doubt:
            self.doubts = []
        if self.doubts:
            raise forms.ValidationError(self.doubt)


@dataclass
class TotalRow(Who):
    total: str = ""


class AddForm(AboutForm):
    """Its button `hands` asks for a pad, and so for no totals."""

    kind = forms.ChoiceField(choices=Kind, required=False)
    sizes = forms.CharField(label="Or the cards in each hand", required=False, max_length=1000)

    def __init__(self, data: Any, group: Group, players: list[Player], like: Game | None) -> None:
        """`like` is a game of the same evening, whose date and people are filled in."""
        today = timezone.localdate(timezone=group.zone)
        initial = initial_of(like) | {"kind": like.kind} if like else {"date": today}
        super().__init__(data, group, initial=initial)
        self.players = players
        self.rows = [
            TotalRow(**vars(Who.posted(self.data, key)), total=self.data.get(f"total-{key}", ""))
            for key in map(str, range(MOST_PLAYERS))
        ]
        if like and like.kind == Kind.OH_SHIT and not self.is_bound:
            people = [seat for seat in Sheet.load(like).seats if seat.player]
            for row, seat in zip(self.rows, people, strict=False):
                row.typed, row.player = seat.name, str(seat.player_id)
        self.totals: list[int] = []

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or Kind.OH_SHIT)

    @property
    def by_hands(self) -> bool:
        return "hands" in self.data and self.data.get("kind") != Kind.SHITHEAD

    def clean_sizes(self) -> tuple[int, ...]:
        ending, typed = self.cleaned_data.get("ending"), self.cleaned_data["sizes"]
        if not self.by_hands:
            return ()
        if ending in ENDINGS:
            return ENDINGS[ending].sizes
        if not typed:
            raise forms.ValidationError("Which hands were played? Choose an ending, or type them.")
        try:
            return read_sizes(typed)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        rows = [row for row in self.rows if row.typed or row.total]
        identify_all(rows, self.players)
        if self.errors:
            return
        about = self.about()
        if self.cleaned_data["kind"] == Kind.OH_SHIT and not self.by_hands:
            self.totals = [self._total(row) for row in rows]
        if any(row.error for row in rows):
            raise forms.ValidationError("Check the players above.")
        if len(rows) < FEWEST_PLAYERS:
            raise forms.ValidationError("A game takes at least two players. Add their names above.")
        self.people = [row.person for row in rows if row.person]
        self.query_totals(
            about, list(zip([p.name for p in self.people], self.totals, strict=False))
        )
        if self.totals and self._is_known(about.day):
            self.doubts.append("A game with these totals on this date is in the books already.")
        self.require_sure()

    def _total(self, row: TotalRow) -> int:
        try:
            return int(total_field("").clean(re.sub("^[−–]", "-", row.total.strip())))
        except forms.ValidationError as error:
            row.error = row.error or error.messages[0]
            return 0

    def _is_known(self, day: dt.date | None) -> bool:
        assert self.group is not None
        totals = {(p.player_id, total) for p, total in zip(self.people, self.totals, strict=True)}
        alike = self.group.games.finished().filter(
            date=plain(day), players=len(self.people), best=max(self.totals)
        )
        return any(
            {(seat.player_id, seat.total) for seat in game.seats.all()} == totals
            for game in with_seats(alike)
        )

    def plan(self) -> Plan:
        """A paper sheet is copied as it stands, so no option may refuse a bid."""
        about = self.about()
        rules = replace(Rules.stored(usual_rules(self.group)), scoring=about.scoring)
        return Plan(
            [Place(person) for person in self.people],
            sizes=self.cleaned_data["sizes"],
            scoring=about.scoring,
            options=[MADE_OR_MISSED] * rules.notes_misses,
            trumps=rules.trumps,
        )


class EditForm(AboutForm):
    def __init__(self, data: Any, sheet: Sheet, players: list[Player]) -> None:
        game = sheet.game
        super().__init__(data, game.group, initial=initial_of(game) | {"note": game.note})
        self.sheet = sheet
        self.has_rules = has_stated_totals(sheet)
        own: dict[str, tuple[forms.Field, int | None]] = {}
        if game.source == Source.REMEMBERED:
            choices = [(player.pk, player.label) for player in players]
            holder = forms.TypedChoiceField(label="Whose was it?", coerce=int, choices=choices)
            own |= {
                "holder": (holder, sheet.seats[0].player_id),
                "size": (size_field(), game.players),
            }
        ordinals = [(place, ordinal(place)) for place in range(1, len(sheet.seats) + 1)]
        for seat in sheet.seats:
            if self.has_rules:
                label = "Total" if game.source == Source.REMEMBERED else seat.name
                own[f"total-{seat.pk}"] = total_field(label), seat.stated_total
            elif has_stated_places(sheet):
                place = forms.TypedChoiceField(label=seat.name, coerce=int, choices=ordinals)
                own[f"place-{seat.pk}"] = place, seat.place or len(sheet.seats)
        for name, (field, value) in own.items():
            field.required = name in self.data or not self.is_bound
            self.fields[name], self.initial[name] = field, value
        self.figures = [self[name] for name in own]

    def _by_seat(self, figure: str) -> dict[int, int]:
        given = {seat.pk: self.cleaned_data.get(f"{figure}-{seat.pk}") for seat in self.sheet.seats}
        return {pk: value for pk, value in given.items() if isinstance(value, int)}

    def clean(self) -> None:
        if self.errors:
            return
        about, totals, game = self.about(), self._by_seat("total"), self.sheet.game
        moved = (about.ending, about.scoring) != (game.ending, game.scoring)
        changed = [
            s
            for s in self.sheet.seats
            if s.pk in totals and (moved or totals[s.pk] != s.stated_total)
        ]
        self.query_totals(about, [(seat.name, totals[seat.pk]) for seat in changed])
        self._query_stalemate()
        self.require_sure()

    def _query_stalemate(self) -> None:
        """Changing one place and forgetting the other makes one."""
        places = self._by_seat("place")
        last = [s.name for s in self.sheet.seats if places.get(s.pk) == max([0, *places.values()])]
        if len(last) > 1 and any(seat.loser for seat in self.sheet.seats):
            self.doubts.append(f"{listed(last)} share last place: a stalemate, with no Shithead.")

    def edit(self) -> Edit:
        data = self.cleaned_data
        totals, places = self._by_seat("total"), self._by_seat("place")
        return Edit(self.about(), totals, places, data.get("holder"), data.get("size"))
