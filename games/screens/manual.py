"""The rules page: what one table plays by, and the tricks that teach a newcomer."""

from dataclasses import dataclass, field

from games.models import Game, Group, Kind
from games.rules.cards import NO_TRUMP, Card, read_cards
from games.rules.house import OPTIONS, Rules
from games.rules.oh_shit import winning_card
from games.rules.options import Option
from games.rules.scoring import DEFAULT_SCORING, scoring_of, worked_example
from games.rules.trumps import written


@dataclass(frozen=True)
class OurRules:
    heading: str = ""  # blank for a phone with no group
    rules: Rules = field(default_factory=Rules)
    sizes: tuple[int, ...] = ()

    @classmethod
    def of_game(cls, game: Game) -> "OurRules":
        return cls("In this game", game.rules, tuple(game.sizes))

    @classmethod
    def of_group(cls, group: Group, kind: Kind) -> "OurRules":
        usual = group.house_rules.get(kind, {})
        return cls(f"How {group.name} plays", Rules.stored(usual), tuple(usual.get("sizes", [])))

    @property
    def options(self) -> list[Option]:
        return [OPTIONS[name] for name in self.rules.option_names]

    @property
    def order(self) -> str:
        return written(self.rules.trumps)

    @property
    def scoring(self) -> str:
        """Blank for the usual one."""
        name = self.rules.scoring
        return (
            "" if name == DEFAULT_SCORING else f"{scoring_of(name).title}. {worked_example(name)}"
        )


def _trick(cards: str, trump: str, *captions: str) -> list[tuple[Card, str, bool]]:
    laid = read_cards(cards)
    winner = winning_card(laid, trump)
    return [(card, captions[at], at == winner) for at, card in enumerate(laid)]


PLAIN_TRICK = _trick("9C KC 4C AD", NO_TRUMP, "leads", "follows", "follows", "no clubs")
TRUMPED_TRICK = _trick("QS AS 3H 7S", "H", "leads", "follows", "trumps", "follows")
