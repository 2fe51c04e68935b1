"""Refusals. Each carries its reason in a player's words: "you must follow spades"."""


class RulesError(ValueError):
    """Anything that the rules refuse."""


class MalformedMove(RulesError):
    """Text that is no move or card at all."""


class IllegalMove(RulesError):
    """A real move, but not for this seat or not now."""


class BadPosition(RulesError):
    """A deal, an option or a position file that cannot be."""


def quoted(text: object, limit: int = 24) -> str:
    """Someone's text, short and on one line, fit to stand in a reason."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[: limit + 1])
    return f'"{shown[:limit]}…"' if len(shown) > limit else f'"{shown}"'
