"""Setting up a game."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms

from games import bots
from games.commands.start import MOST_PLAYERS, Place, Plan
from games.forms.fields import HandsForm, NameField, Who, identify_all, time_zones
from games.forms.rules import HouseRulesForm
from games.models import Group, Kind, Mode, Player
from games.names import LONGEST_NAME
from games.queries import own_scorings
from games.rules.endings import DEFAULT_ENDING, ENDINGS, OWN_ENDING, ending_of, most_dealt
from games.rules.house import Rules
from games.rules.positions import HOUSE_RULES
from games.wording import YOU

COMPUTER = "computer"
SOLO_COMPUTERS = {Kind.OH_SHIT: 3, Kind.SHITHEAD: 2}  # where a post names no number
MOST_OPPONENTS = 7
LEVELS = [(level, level.capitalize()) for level in bots.LEVELS]


@dataclass
class SeatRow(Who):
    away: bool = False
    deals: bool = False

    @property
    def is_computer(self) -> bool:
        return self.player == COMPUTER


class NewGameForm(forms.Form):
    """What the full set-up and the quick game against the computer have in common."""

    kind = forms.ChoiceField(choices=Kind, required=False)
    group_name = NameField(label="A name for your group, if you like", required=False)
    time_zone = forms.CharField(required=False)

    plan: Plan

    def __init__(self, data: Any, group: Group | None, players: list[Player]) -> None:
        super().__init__(data)
        self.house_rules: dict[str, Any] = group.house_rules if group else {}
        self.players = players

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or Kind.OH_SHIT)

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"

    def name_for_group(self) -> str:
        first = next(place.person.name for place in self.plan.places if place.person)
        ending = "'s table"  # a plain apostrophe, since this name is typed on the command line
        default = "My table" if first == YOU else first[: LONGEST_NAME - len(ending)] + ending
        return str(self.cleaned_data["group_name"] or default)


class RulesForm(NewGameForm, HandsForm, HouseRulesForm):
    """The hands and the house rules, which one screen sets for both kinds of start."""

    level = forms.ChoiceField(label="The computer’s level", choices=LEVELS, required=False)

    def plan_for(self, kind: str, places: list[Place]) -> Plan:
        rules = self.rules_for(kind)
        return Plan(
            places,
            kind=kind,
            sizes=self.chosen_sizes() if kind == Kind.OH_SHIT else (),
            scoring=rules.scoring,
            options=rules.option_names,
            trumps=rules.trumps,
        )


class SetupForm(RulesForm):
    cards = forms.ChoiceField(
        choices=[(way, "") for way in (Mode.REAL, Mode.DEALT, Mode.MIXED)], required=False
    )

    offered_options = HOUSE_RULES

    def __init__(self, data: Any, group: Group | None, players: list[Player]) -> None:
        super().__init__(data and data.copy(), group, players)
        rules = self.house_rules.get(Kind.OH_SHIT, {})
        sizes = rules.get("sizes", ENDINGS[DEFAULT_ENDING].sizes)
        options = [
            o for kind in HOUSE_RULES for o in self.house_rules.get(kind, {}).get("options", [])
        ]
        self.initial = {
            "kind": Kind.OH_SHIT,
            "cards": Mode.REAL,
            "ending": ending_of(sizes),
            "sizes": " ".join(map(str, sizes)) if ending_of(sizes) == OWN_ENDING else "",
            "level": bots.DEFAULT_LEVEL,
        }
        usual = Rules.stored(rules | {"options": options})
        self.offer(usual, own_scorings(group) if group else [])
        self.rows = [self._row(str(index)) for index in range(MOST_PLAYERS)]

    def _row(self, key: str) -> SeatRow:
        row = SeatRow(**vars(Who.posted(self.data, key)))
        row.away, row.deals = f"away-{key}" in self.data, self.data.get("dealer") == key
        return row

    @property
    def plays_on_phones(self) -> bool:
        far = any(row.is_computer or (row.away and row.typed) for row in self.rows)
        return far or self.data.get("cards") == Mode.DEALT

    @property
    def way(self) -> str:
        """Real cards with someone away are a mixed game, whichever of the two was posted."""
        if self.data.get("cards") in (Mode.DEALT, Mode.MIXED):
            return str(self.data["cards"])
        return Mode.MIXED if self.plays_on_phones else Mode.REAL

    @property
    def rules_in_force(self) -> str:
        """So that a remembered rule is no surprise, though it is tucked away."""
        kind = Kind.SHITHEAD if self["kind"].value() == Kind.SHITHEAD else Kind.OH_SHIT
        return " · ".join(self.words_for(kind)) or "options and scoring"

    def clean(self) -> None:
        data, kind = self.cleaned_data, self.cleaned_data.get("kind", Kind.OH_SHIT)
        if "solo" in self.data:
            return
        rows = [row for row in self.rows if row.typed or row.is_computer]
        identify_all([row for row in rows if not row.is_computer], self.players)
        if any(row.error for row in rows):
            self.add_error(None, "Check the names above.")
        elif len(rows) < 2:
            self.add_error(None, "A game takes at least two players. Add their names above.")
        elif self.way == Mode.MIXED and kind == Kind.OH_SHIT and not self.plays_on_phones:
            self.add_error(None, "Tap whoever isn’t here, or choose “Real cards”.")
        level = data.get("level") or bots.DEFAULT_LEVEL
        alone = sum(not row.is_computer for row in rows) == 1
        places = [
            Place(level=level) if row.is_computer else Place(row.person, "", row.away, alone)
            for row in rows
        ]
        self.plan = replace(
            self.plan_for(kind, places),
            dealer=next((i for i, row in enumerate(rows) if row.deals), -1),
            mode=Mode.DEALT if self.way == Mode.DEALT else Mode.REAL,
        )
        if self.plays_on_phones and rows:
            self._offer_smaller_hands(len(rows))

    def _offer_smaller_hands(self, players: int) -> None:
        most, sizes = most_dealt(players, turned=not self.plan.trumps), self.plan.sizes
        if (excess := max(sizes, default=0) - most) > 0:
            smaller = [size - excess for size in sizes if size > excess]
            self.data["ending"], self.data["sizes"] = OWN_ENDING, " ".join(map(str, smaller))  # type: ignore[index]
            self.add_error(
                "sizes",
                f"One deck deals at most {most} cards each to {players} players, so here are "
                "smaller hands. Start again to play them.",
            )


class SoloForm(RulesForm):
    """One person against the computer. Its button, `solo`, may name the game."""

    opponents = forms.TypedChoiceField(
        choices=[(count, count) for count in range(1, MOST_OPPONENTS + 1)],
        coerce=int,
        initial=SOLO_COMPUTERS[Kind.OH_SHIT],
        required=False,
        widget=forms.Select({"form": "setup"}),
        error_messages={"invalid_choice": f"Choose 1 to {MOST_OPPONENTS} opponents."},
    )
    their_level = forms.ChoiceField(
        choices=LEVELS,
        initial=bots.DEFAULT_LEVEL,
        required=False,
        widget=forms.Select({"form": "setup"}),
    )

    def __init__(self, data: Any, group: Group | None, players: list[Player]) -> None:
        super().__init__(data, group, players)
        self.who = Who.posted(self.data, "solo")

    def clean(self) -> None:
        if "solo" not in self.data:
            return
        data, asked = self.cleaned_data, self.data["solo"]
        if not (self.who.typed.strip() or self.who.player or self.players):
            self.who.typed = YOU
        if self.who.identify(self.players) is None:
            raise forms.ValidationError("Check the name above.")
        kind = Kind(asked if asked in Kind.values else data.get("kind", Kind.OH_SHIT))
        level = data.get("their_level") or data.get("level") or bots.DEFAULT_LEVEL
        computers = [Place(level=level)] * (data.get("opponents") or SOLO_COMPUTERS[kind])
        places = [Place(self.who.person, mine=True), *computers]
        self.plan = replace(self.plan_for(kind, places), mode=Mode.DEALT)
        if not self.data.keys() & {"ending", "sizes", "scoring", "options", "trumps"}:
            # A script that names no rules gets the group's.
            rules = dict(self.house_rules.get(kind, {}))
            if max(rules.get("sizes") or [0]) > most_dealt(
                len(places), turned="trumps" not in rules
            ):
                del rules["sizes"]
            self.plan = replace(self.plan, **rules)
        if error := self.errors.get("sizes"):
            raise forms.ValidationError(f"Check the hands above. {error[0]}")
