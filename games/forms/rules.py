"""The house rules: a scoring, options and an order of trumps, for set-up and for mid-game."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms

from games.models import Kind
from games.rules.house import OPTIONS, Rules
from games.rules.positions import HOUSE_RULES
from games.rules.scoring import (
    DEFAULT_SCORING,
    LARGEST_NUMBER,
    SCORINGS,
    Numbers,
    in_order,
    numbers_of,
    read_scoring,
    scoring_of,
    worked_example,
)
from games.rules.trumps import read_order, written
from games.wording import sentence

OWN = "own"
ORDERS = {
    "": "Turn up a card",
    "SHDC": f"{written('SHDC')} in turn",
    "SHDCN": f"{written('SHDC')} and no trump, in turn",
    OWN: "Our own order…",
}


def _choices(kind: str) -> list[dict[str, Any]]:
    """Options under one heading are one choice. Any other stands alone, with no title."""
    choices: dict[str, dict[str, Any]] = {}
    for name, option in HOUSE_RULES[kind].items():
        choice = choices.setdefault(option.choice or name, {"title": option.choice, "options": {}})
        choice["options"][name] = option._asdict()
    return list(choices.values())


CHOICES = {kind: _choices(kind) for kind in HOUSE_RULES}


def _number(label: str, *, required: bool = True) -> forms.IntegerField:
    wrong = f"Give a whole number from 0 to {LARGEST_NUMBER}."
    return forms.IntegerField(
        label=label,
        required=required,
        min_value=0,
        max_value=LARGEST_NUMBER,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong),
    )


class OwnScoringForm(forms.Form):
    use_required_attribute = False  # its fields are hidden until they are wanted

    bonus = _number("For an exact bid")
    each = _number("And for each trick")
    miss = forms.ChoiceField(
        label="A miss",
        required=False,
        choices=[("", "scores nothing"), ("kept", "scores its tricks"), ("cost", "costs points")],
    )
    per = _number("Points a trick", required=False)
    zero = _number("A bid of 0, if it differs", required=False)

    @classmethod
    def starting_from(cls, scoring: str) -> "OwnScoringForm":
        bonus, each, kept, cost, zero = numbers_of("plus-ten" if scoring == "squares" else scoring)
        miss = "kept" if kept else "cost" if cost else ""
        numbers = {"bonus": bonus, "each": each, "per": kept or cost or 1, "zero": zero}
        return cls(initial={"miss": miss, **numbers})

    def clean(self) -> None:
        if not self.cleaned_data.get("miss"):
            self.errors.pop("per", None)  # which is then hidden
        elif self.cleaned_data.get("per", 0) is None:
            self.add_error("per", self.fields["per"].error_messages["required"])

    @property
    def scoring(self) -> str:
        data = self.cleaned_data
        miss = {data["miss"]: data["per"]} if data["miss"] else {}
        return Numbers(data["bonus"], data["each"], zero=data["zero"], **miss).name


class EveryOption(forms.SelectMultiple):
    """Checkboxes are named `options`, and each set of radio buttons `options-N`."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        sent = (key for key in data if key.partition("-")[0] == name)
        values = (super(EveryOption, self).value_from_datadict(data, files, key) for key in sent)
        return [value for some in values for value in some if value]


class HouseRulesForm(forms.Form):
    scoring = forms.CharField(required=False)
    options = forms.MultipleChoiceField(
        choices=[(name, name) for name in OPTIONS], required=False, widget=EveryOption
    )
    trumps = forms.CharField(required=False)
    order = forms.CharField(required=False)

    choices, orders = CHOICES, ORDERS
    usual = Rules()
    own_scorings: Iterable[str] = ()
    rules_refused = False

    def offer(self, usual: Rules, own_scorings: Iterable[str]) -> None:
        self.usual, self.own_scorings = usual, own_scorings
        listed = usual.trumps in ORDERS
        self.initial = {
            **self.initial,
            "scoring": usual.scoring,
            "options": usual.option_names,
            "trumps": usual.trumps if listed else OWN,
            "order": "" if listed else " ".join(usual.trumps),
        }

    @property
    def scorings(self) -> dict[str, str]:
        names = in_order([*SCORINGS, *self.own_scorings])
        return {name: scoring_of(name).title for name in names}

    @cached_property
    def own(self) -> OwnScoringForm:
        if self.data.get("scoring") == OWN:
            return OwnScoringForm(self.data)
        return OwnScoringForm.starting_from(self.usual.scoring)

    @property
    def example(self) -> str:
        try:
            return worked_example(self._scoring())
        except ValueError as error:
            return str(error)

    def rules_for(self, kind: str) -> Rules:
        """What was chosen for one of the games. Whatever is wrong becomes the form's error."""
        try:
            rules = self._rules(kind)
            if not (fault := rules.fault):
                return rules
        except ValueError as error:
            fault = str(error)
        self.add_error(None, fault)
        self.rules_refused = True
        return Rules()

    def words_for(self, kind: str) -> list[str]:
        with suppress(ValueError):
            return self._rules(kind).words
        return []

    def _rules(self, kind: str) -> Rules:
        options = frozenset(HOUSE_RULES[kind]).intersection(self["options"].value() or [])
        if kind != Kind.OH_SHIT:
            return Rules(options=options)
        return Rules(self._scoring(), options, self._trumps())

    def _scoring(self) -> str:
        if (name := self["scoring"].value() or DEFAULT_SCORING) != OWN:
            return read_scoring(name)
        if not self.own.is_valid():
            raise ValueError(f"A scoring takes whole numbers from 0 to {LARGEST_NUMBER}.")
        return self.own.scoring

    def _trumps(self) -> str:
        own = self["trumps"].value() == OWN
        try:
            order = read_order(self["order" if own else "trumps"].value() or "")
        except ValueError as error:
            raise ValueError(sentence(str(error))) from None
        if own and not order:
            raise ValueError("Type the order of trumps, such as S H D C N.")
        return order
