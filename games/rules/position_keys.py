"""The keys of a position file, read as people save and type them. Each refusal names its key."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Self

from games.rules.cards import Card, Cards, read_cards
from games.rules.decoding import decode
from games.rules.errors import BadPosition, MalformedMove, quoted
from games.rules.trumps import read_order

MOST_BYTES = 1_000_000

# What a word processor or a chat program makes of plain quotes and spaces.
_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff\x1a")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # comes along when copied from a chat


@dataclass(frozen=True)
class Keys:
    values: dict[str, Any]

    @classmethod
    def of(cls, file: bytes | str, encoding: str = "") -> Self:
        if len(file) > MOST_BYTES:
            raise BadPosition(f"a position file is at most {MOST_BYTES // 1_000_000} MB")
        text = file if isinstance(file, str) else _text(file, encoding)
        values: dict[str, Any] = {}
        for key, value in _parse(text.replace("\r\n", "\n").replace("\r", "\n")).items():
            if (plain := key.lower().replace("-", "_")) in values:
                raise BadPosition(f"the key {quoted(plain)} appears twice")
            values[plain] = value
        return cls(values)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def allow_only(self, allowed: Sequence[str], game: str) -> None:
        """A misspelt key would otherwise give a different position without a word."""
        for key in self.values:
            if key not in allowed:
                near = get_close_matches(key[:40], allowed, n=1)
                advice = f" (did you mean {near[0]}?)" if near else ""
                raise BadPosition(f"{quoted(key)} is not a key in {game} positions{advice}")

    def text(self, key: str) -> str:
        if not isinstance(value := self._required(key), str):
            raise BadPosition(f"{key} must be text in quotes")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise BadPosition(f'{key} must be a list of quoted text, like ["…", "…"]')
        return tuple(value)

    def seat(self, key: str) -> int:
        return _seat(key, self._required(key))

    def seats(self, key: str) -> tuple[int, ...]:
        if not isinstance(value := self._required(key), list):
            raise BadPosition(f"{key} must be a list of seats, like [2, 0]")
        return tuple(_seat(key, item) for item in value)

    def card(self, key: str) -> Card:
        if len(cards := _cards(key, self._required(key))) != 1:
            raise BadPosition(f'{key} must be one card, like "4H"')
        return cards[0]

    def trump(self, key: str) -> str:
        text = self.text(key)
        with suppress(BadPosition):
            if len(trump := read_order(text)) == 1:
                return trump
        raise BadPosition(f'{key} must be one suit, like "H", or "none", not {quoted(text)}')

    def cards(self, key: str) -> Cards:
        return _cards(key, self.values.get(key, ""))

    def cards_by_seat(self, key: str) -> tuple[Cards, ...]:
        if not isinstance(value := self.values.get(key, []), list):
            raise BadPosition(f'{key} must be a list with an entry a seat, like ["AS KD", "2S 3H"]')
        return tuple(_cards(key, entry) for entry in value)

    def hands(self) -> tuple[Cards, ...]:
        self._required("hands")
        return self.cards_by_seat("hands")

    def _required(self, key: str) -> object:
        if key not in self.values:
            raise BadPosition(f"the key {key} is missing")
        return self.values[key]


def _text(file: bytes, encoding: str) -> str:
    try:
        text, _ = decode(file, encoding)
    except LookupError:
        raise BadPosition(f"{quoted(encoding)} is not the name of a text encoding") from None
    except UnicodeError:
        raise BadPosition("this is not a text file, or needs another --encoding") from None
    if "\0" in text:
        raise BadPosition("this is not a text file")
    return text


def _parse(text: str) -> dict[str, Any]:
    # As written first, so that curly quotes inside a player's name stay as they are.
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_FENCE.sub("", text.translate(_TYPOGRAPHY)))
    except tomllib.TOMLDecodeError as error:
        raise BadPosition(f"this is not valid TOML: {str(error)[:200]}") from None
    except (RecursionError, ValueError):
        raise BadPosition("this is not valid TOML: a value is too long or too deep") from None


def _seat(key: str, value: object) -> int:
    if isinstance(value, str) and len(value) < 9 and value.strip().isdecimal():
        return int(value)
    if type(value) is not int:
        raise BadPosition(f"{key} must be a seat's number, counting from 0")
    return value


def _cards(key: str, value: object) -> Cards:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise BadPosition(f'{key} must give cards in quotes, like "AS KD"')
    try:
        return read_cards(value)
    except MalformedMove as error:
        raise BadPosition(f"in {key}, {error}") from None
