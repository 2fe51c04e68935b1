"""The warnings of one reading."""

from collections import Counter
from dataclasses import dataclass, field

from games.archive.spreadsheets.marks import Mark, Spot
from games.archive.spreadsheets.splitting_games import Draft
from games.rules.scoring import scoring_of


@dataclass
class Remarks:
    """A warning that may hold for every game is given once, with a count."""

    single: list[str] = field(default_factory=list)
    general: dict[str, list[str]] = field(default_factory=dict)  # with each game's place
    fitting: Counter[str] = field(default_factory=Counter)  # games, by the scoring they follow

    def warn(self, text: str) -> None:
        self.single.append(text)

    def at(self, spot: Spot, text: str) -> None:
        self.warn(str(spot.refusal(text)))

    def of_game(self, draft: Draft, text: str) -> None:
        places = self.general.setdefault(text, [])
        if draft.spot.place not in places[-1:]:
            places.append(draft.spot.place)

    def other_scoring(self, draft: Draft, theirs: str, ours: str, then: str = "") -> None:
        how = "fit no known scoring"
        if theirs:
            self.fitting[theirs] += 1
            how = f"fit {theirs} ({scoring_of(theirs).title.lower()})"
        then = then or f"The totals are recomputed under {ours}"
        self.of_game(draft, f"The sheet’s own scores differ: they {how}. {then}")

    def check_totals(self, written: dict[str, Mark], totals: dict[str, int]) -> None:
        for name, mark in written.items():
            if mark.total != (total := totals.get(name, 0)):
                said = f"the sheet’s total for {name} is {mark.total}"
                self.at(mark.spot, f"{said}, but the hands add up to {total}")

    def all(self, games: int) -> list[str]:
        general = []
        for text, places in self.general.items():
            which = "the game at" if len(places) == 1 else f"{len(places):,} games, the first at"
            general.append(f"{text}." if games == 1 else f"{text} ({which} {places[0]}).")
        return [*general, *dict.fromkeys(self.single)]
