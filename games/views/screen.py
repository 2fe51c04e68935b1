from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Screen:
    """What a live page shows this phone now."""

    template: str
    title: str
    # When this changes, the controls have moved, and the page ignores taps for a moment.
    stage: str = ""
    context: dict[str, Any] = field(default_factory=dict)
    cards: bool = False  # needs the card table's styles and script
    turn: str = ""  # changes each time that it becomes this phone's turn
    hold: int = 0  # milliseconds for which to ignore taps, so that everyone sees what happened
    showing: int | None = None  # on a shared phone, the seat whose cards are uncovered
