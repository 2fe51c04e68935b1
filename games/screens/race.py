"""The chart of the race: everyone's running total, hand by hand."""

from dataclasses import dataclass

from games.sheet import Sheet
from games.wording import counted

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 360, 8, 96, 10, 20  # RIGHT grows with the names
LABEL_HEIGHT = 13
LONGEST_LABEL = 20
LETTER = 6  # the width of one, roughly
APART = 2.5  # between lines that are tied


@dataclass(frozen=True)
class Curve:
    colour: int
    points: str
    x: float
    y: float
    label: str
    label_y: float


@dataclass(frozen=True)
class Race:
    summary: str
    height: int
    zero: float
    curves: list[Curve]  # the leader last, to be drawn on top
    ticks: list[tuple[float, int]]
    right: int = WIDTH - RIGHT
    width, left, top = WIDTH, LEFT, TOP

    @property
    def floor(self) -> int:
        return self.height - BOTTOM


def race_of(sheet: Sheet) -> Race | None:
    if not sheet.scored:
        return None
    standings = sheet.standings
    height = max(150, TOP + BOTTOM + LABEL_HEIGHT * len(standings))
    hands = max(len(sheet.game.sizes), len(sheet.lines))
    totals = [total for after in sheet.running for total in after.values()]
    low, high = min(totals), max(*totals, 1)
    labels = [f"{row.total} {_shortened(row.seat.name)}" for row in standings]
    right = WIDTH - max(RIGHT, 14 + LETTER * max(map(len, labels)))

    def x(hand: int) -> float:
        return round(LEFT + (right - LEFT) * hand / hands, 1)

    def y(total: int) -> float:
        return round(TOP + (height - TOP - BOTTOM) * (high - total) / (high - low), 1)

    def y_among(after: dict[int, int], seat_id: int) -> float:
        tied = [row.seat.pk for row in standings if after[row.seat.pk] == after[seat_id]]
        return round(y(after[seat_id]) + APART * (tied.index(seat_id) - len(tied) // 2), 1)

    label_ys = _spread([y(row.total) for row in standings], height - BOTTOM)
    curves = [
        Curve(
            colour=row.seat.order,
            points=" ".join(
                f"{x(hand)},{y_among(after, row.seat.pk)}"
                for hand, after in enumerate(sheet.running)
            ),
            x=x(len(sheet.scored)),
            y=y_among(sheet.totals, row.seat.pk),
            label=label,
            label_y=label_y,
        )
        for row, label, label_y in zip(standings, labels, label_ys, strict=True)
    ]
    step = 1 + (hands - 1) // 13
    ticks = [(x(hand), hand) for hand in range(step, hands + 1, step)]
    standing = ", ".join(f"{row.seat.name} {row.total}" for row in standings)
    summary = f"The race after {counted(len(sheet.scored), 'hand')}: {standing}"
    return Race(summary, height, y(0), curves[::-1], ticks, right)


def _shortened(name: str) -> str:
    """To whole words, if it has any."""
    if len(name) <= LONGEST_LABEL:
        return name
    return name[: LONGEST_LABEL + 1].rpartition(" ")[0] or f"{name[: LONGEST_LABEL - 1]}…"


def _spread(wanted: list[float], floor: float) -> list[float]:
    """Labels as near to their lines as they can be without touching, from the top down."""
    placed: list[float] = []
    for y in wanted:
        placed.append(max(y, placed[-1] + LABEL_HEIGHT) if placed else y)
    last = len(placed) - 1
    return [round(min(y, floor - LABEL_HEIGHT * (last - i)), 1) for i, y in enumerate(placed)]
