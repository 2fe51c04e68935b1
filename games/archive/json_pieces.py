"""A JSON object, parsed a piece at a time: parsed whole, it can take forty times its size."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from games.archive.refusals import Unreadable

LONGEST_PIECE = 4_000_000  # characters
PART = 500_000  # as much as should be passed in at once

_SPACE = re.compile(r"[ \t\n\r]*")
_DECODER = json.JSONDecoder()


class Pieces:
    def __init__(self, parts: Iterable[str]) -> None:
        self.parts = iter(parts)
        self.text, self.at = "", 0
        self.lines_before = 0

    def members(self, long_lists: Collection[str]) -> Iterator[tuple[str, Any]]:
        """Keys and values. Each of `long_lists` comes as an iterator, to be used up at once."""
        for _ in self._between("{", "}"):
            if self.peek() != '"':
                raise self._invalid(self.at)
            key = self._value()
            self._take(":")
            if key in long_lists and self.peek() == "[":
                yield key, (self._value() for _ in self._between("[", "]"))
            else:
                yield key, self._value()
        if self.peek():
            raise self._invalid(self.at)

    def peek(self) -> str:
        """The next character that isn't a space, with the longest piece in view after it."""
        while True:
            space = _SPACE.match(self.text, self.at)
            assert space
            self.at = space.end()
            if len(self.text) - self.at > LONGEST_PIECE or (part := next(self.parts, None)) is None:
                return self.text[self.at : self.at + 1]
            self.lines_before += self.text.count("\n", 0, self.at)
            self.text, self.at = self.text[self.at :] + part, 0

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item."""
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.at += 1
                yield
        self._take(closing)

    def _take(self, sign: str) -> None:
        if self.peek() != sign:
            raise self._invalid(self.at)
        self.at += 1

    def _value(self) -> Any:
        self.peek()
        try:
            value, end = _DECODER.raw_decode(self.text, self.at)
        except json.JSONDecodeError as error:
            end = len(self.text) if error.msg.startswith("Unterminated") else error.pos
            if end - self.at <= LONGEST_PIECE:
                raise self._invalid(error.pos) from None
        except (ValueError, RecursionError):  # thousands of digits, or of brackets
            raise self._invalid(self.at) from None
        if end - self.at > LONGEST_PIECE:
            raise Unreadable(
                f"Line {self._line(self.at)} of this JSON file starts a value longer than "
                f"the limit of {LONGEST_PIECE:,} characters."
            )
        self.at = end
        return value

    def _line(self, at: int) -> int:
        return self.lines_before + self.text.count("\n", 0, at) + 1

    def _invalid(self, at: int) -> Unreadable:
        return Unreadable(f"This file is not valid JSON: see line {self._line(at)}.")
