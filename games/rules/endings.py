"""The hands that make up a game of Oh Shit!"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

MOST_CARDS = 26
MOST_HANDS = 100
OPENING = (7, 6, 5, 4)
DEFAULT_ENDING = "new"
OWN_ENDING = "own"


@dataclass(frozen=True)
class Ending:
    title: str
    sizes: tuple[int, ...]


ENDINGS = {
    "new": Ending("New", (*OPENING, 5, 6, 7)),
    "traditional": Ending("Traditional", (*OPENING, 3, 2, 1)),
    "up-the-river": Ending("Up the River", (*OPENING, 3, 2, 1, 2, 3, 4, 5, 6, 7)),
}


def ending_of(sizes: Sequence[int]) -> str:
    return next((key for key, e in ENDINGS.items() if e.sizes == tuple(sizes)), OWN_ENDING)


def ending_title(ending: str) -> str:
    return ENDINGS[ending].title if ending in ENDINGS else "Own hands"


def most_dealt(players: int, turned: bool = True) -> int:
    """One card of the deck stays back, unless trump is named without turning one up."""
    return (51 if turned else 52) // players


def read_sizes(text: str) -> tuple[int, ...]:
    """Hand sizes as people type them: "7 6 5", "7,6,5", "7-6-5", or "7..1..7" for a run."""
    text = unicodedata.normalize("NFKC", text).strip()
    if negative := re.search(r"(?:^|[\s,;])([-−]\d+)", text):
        raise ValueError(f"A hand has 1 to {MOST_CARDS} cards, not {negative[1][:12]}.")
    text = re.sub(r"\s*(?:\.{2,}|\bto\b)\s*", "..", text).rstrip(".")
    sizes: list[int] = []
    for word in filter(None, re.split(r"[\s,;/\-–]+", text)):
        first, *turns = (_read_size(part) for part in word.split(".."))
        sizes.append(first)
        for turn in turns:
            step = 1 if turn > sizes[-1] else -1
            sizes.extend(range(sizes[-1] + step, turn + step, step))
        if len(sizes) > MOST_HANDS:
            raise ValueError(f"A game has at most {MOST_HANDS} hands.")
    if not sizes:
        raise ValueError("Type the cards in each hand, such as 7 6 5 4.")
    return tuple(sizes)


def _read_size(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise ValueError(f"“{word[:12]}” is not a number of cards.")
    if not 1 <= int(word) <= MOST_CARDS:
        raise ValueError(f"A hand has 1 to {MOST_CARDS} cards, not {word}.")
    return int(word)
