"""The rules that a table has chosen, as one value, and in a player's words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules import oh_shit, shithead
from games.rules.scoring import DEFAULT_SCORING, scoring_of
from games.rules.trumps import written

OPTIONS = oh_shit.Options.described() | shithead.Options.described()
MADE_OR_MISSED = "made-or-missed"


@dataclass(frozen=True)
class Rules:
    scoring: str = DEFAULT_SCORING
    options: frozenset[str] = frozenset()
    trumps: str = ""  # a fixed order

    @classmethod
    def stored(cls, usual: Mapping[str, Any]) -> "Rules":
        """From what a group remembers of its last set-up of one of the games."""
        options = frozenset(usual.get("options", []))
        return cls(usual.get("scoring", DEFAULT_SCORING), options, usual.get("trumps", ""))

    @property
    def option_names(self) -> list[str]:
        return [name for name in OPTIONS if name in self.options]

    @property
    def counts_misses(self) -> bool:
        return scoring_of(self.scoring).counts_misses

    @property
    def notes_misses(self) -> bool:
        """Whether the sheet says only who missed, and not by how much."""
        return MADE_OR_MISSED in self.options and not self.counts_misses

    @property
    def words(self) -> list[str]:
        """Whatever is not as usual."""
        words = [OPTIONS[name].label for name in self.option_names]
        if self.trumps:
            words.append(f"Trumps: {written(self.trumps)}")
        if self.scoring != DEFAULT_SCORING:
            words.append(scoring_of(self.scoring).title)
        return words

    @property
    def fault(self) -> str:
        """Why these can't be played together, if they can't."""
        if clash := shithead.Options.clash(self.option_names):
            return "Choose “{}” or “{}”, not both.".format(*(OPTIONS[name].label for name in clash))
        if MADE_OR_MISSED in self.options and self.counts_misses:
            return "That scoring needs a miss’s tricks, so turn “Made or missed” off."
        return ""
