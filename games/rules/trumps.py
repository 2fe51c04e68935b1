"""Trump that is named, with no card turned, and a group's fixed order of trumps.

An order is a string such as "SHDCN", which repeats from the first hand. With the empty order, a
card is turned in every hand.
"""

import re
import unicodedata

from games.rules.cards import NO_TRUMP, SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS
from games.rules.errors import BadPosition, quoted

LONGEST_ORDER = 20
TRUMP_NAMES = SUIT_NAMES | {NO_TRUMP: "no trump"}
# The variation selector keeps a phone from drawing a suit as an emoji.
TRUMP_SIGNS = {suit: f"{sign}\ufe0e" for suit, sign in SUIT_SYMBOLS.items()} | {NO_TRUMP: "NT"}

_WORDS = {name.upper().removesuffix("S"): suit for suit, name in SUIT_NAMES.items()}


def trump_of(order: str, number: int) -> str:
    """The trump of a hand, counting from 1; empty where a card is turned."""
    return order[(number - 1) % len(order)] if order else ""


def read_order(text: str) -> str:
    """As people type it: "SHDCN", "♠ ♥ ♦ ♣ NT" or "spades, hearts, no trump"."""
    plain = unicodedata.normalize("NFKC", text).upper().translate(SUIT_LETTERS)
    plain = re.sub(r"\bNO[ _-]?TRUMPS?\b|\bNONE\b|NT\b", NO_TRUMP, plain)
    order = ""
    for word in re.findall(r"[^\s,;/>→-]+", plain):
        letters = _WORDS.get(word.removesuffix("S"), word)
        if not set(letters) <= TRUMP_NAMES.keys():
            raise BadPosition(f"{quoted(word.lower())} is not a trump (S, H, D, C, or N for none)")
        order += letters
    if len(order) > LONGEST_ORDER:
        raise BadPosition(f"an order holds at most {LONGEST_ORDER} trumps, and then repeats")
    return order


def written(order: str) -> str:
    return " ".join(TRUMP_SIGNS[trump] for trump in order)


def announced(trump: str) -> str:
    """As the dealer says it: "Hearts are trump", "No trump"."""
    name = TRUMP_NAMES[trump].capitalize()
    return name if trump == NO_TRUMP else f"{name} are trump"


def stated(trump: str) -> str:
    """What follows "Trump is"."""
    return "none" if trump == NO_TRUMP else SUIT_NAMES.get(trump, "not set")
