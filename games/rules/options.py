"""House rules, by the names that files and forms use: "must-trump" is the field `must_trump`."""

import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields
from itertools import permutations
from typing import ClassVar, NamedTuple, Self

from games.rules.errors import BadPosition, quoted


def plain_name(text: str) -> str:
    return "-".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())


class Option(NamedTuple):
    """A house rule as people read it."""

    label: str
    help: str
    fewest_players: int = 2
    reminder: str = ""  # shown on the score pad, for a rule that real cards don't enforce
    choice: str = ""  # a heading, under which a game takes one option at most
    excludes: str = ""  # an option under another heading, or none, that it can't go with


def option(about: Option) -> bool:
    """A field of `NamedOptions`, which is off by default."""
    return field(default=False, metadata={"about": about})


@dataclass(frozen=True)
class NamedOptions:
    game: ClassVar[str]

    def __post_init__(self) -> None:
        if clash := self.clash(self.names):
            raise BadPosition(f"choose {clash[0]} or {clash[1]}, not both")

    @classmethod
    def clash(cls, names: Collection[str]) -> tuple[str, str] | None:
        """Two of these options that exclude each other."""
        about = cls.described()
        for one, other in permutations([name for name in about if name in names], 2):
            if about[one].excludes == other or "" != about[one].choice == about[other].choice:
                return one, other
        return None

    @classmethod
    def described(cls) -> dict[str, Option]:
        return {plain_name(one.name): one.metadata["about"] for one in fields(cls)}

    @classmethod
    def offered(cls) -> tuple[str, ...]:
        return tuple(plain_name(one.name) for one in fields(cls))

    @classmethod
    def from_names(cls, names: Iterable[str]) -> Self:
        chosen = [plain_name(name) for name in names]
        for name in chosen:
            if name not in cls.offered():
                raise BadPosition(
                    f"{quoted(name)} is not an option of this game ({', '.join(cls.offered())})"
                )
        return cls(**{name.replace("-", "_"): True for name in chosen})

    @property
    def names(self) -> tuple[str, ...]:
        """Those that are on."""
        return tuple(name for name in self.offered() if getattr(self, name.replace("-", "_")))
