"""Names as people type them."""

import unicodedata

LONGEST_NAME = 40

# Controls, and the marks that would turn the text after a name around.
_UNWANTED = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], " "
) | dict.fromkeys([0x200B, 0xFEFF, 0xFFFE, 0xFFFF, *range(0xD800, 0xE000)], "")


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name.translate(_UNWANTED)).split())


def fold(name: str) -> str:
    """What two spellings of one name have in common: "paul " is "Paul"."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def read_name(typed: str) -> str:
    name = tidy(typed)
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise ValueError("A name can’t be blank.")
    if len(name) > LONGEST_NAME:
        raise ValueError(
            f"A name has at most {LONGEST_NAME} characters, and “{name[:12]}…” has {len(name)}."
        )
    return name


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"
