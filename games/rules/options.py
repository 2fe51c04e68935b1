"""House rules, by the names that files and forms use: "must-trump" is the field `must_trump`."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

from games.rules.errors import BadPosition, quoted


def plain_name(text: str) -> str:
    return "-".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())


@dataclass(frozen=True)
class NamedOptions:
    @classmethod
    def offered(cls) -> tuple[str, ...]:
        return tuple(plain_name(field.name) for field in fields(cls))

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
