"""Charts, as SVG that says in words what it shows."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.safestring import SafeString

from games.days import day_of, written
from games.records import Record
from games.stats import rating
from games.stats.shithead_books import Step
from games.stats.tally import Career
from games.templatetags.table import drawn

register = template.Library()

WIDTH = 340
LETTER = 6.5  # the width of one, roughly
MOST_STEPS = 12


@register.inclusion_tag("stats/climb.html")
def record_climb(line: Sequence[Record]) -> dict[str, Any]:
    return climb([Step(record.total, record.names, record.holders[0].date) for record in line])


@register.inclusion_tag("stats/climb.html")
def climb(line: Sequence[Step]) -> dict[str, Any]:
    """A staircase with a step for each figure that has been the record."""
    shown = line[-MOST_STEPS:]
    if len(shown) < 2:
        return {}
    low, high, tread = shown[0].total, shown[-1].total, WIDTH / len(shown)
    room = int(tread / LETTER)
    years = [None, *(step.date and step.date.year for step in shown)]
    steps = [
        {
            "x": round(i * tread, 1),
            "middle": round((i + 0.5) * tread, 1),
            "y": round(92 - 72 * (step.total - low) / (high - low)),
            "total": step.total,
            "name": step.name if len(step.name) <= room else f"{step.name[: room - 1]}…",
            "year": years[i + 1] if years[i + 1] not in (years[i], None) else "",
        }
        for i, step in enumerate(shown)
    ]
    outline = "".join(f"H{step['x']}V{step['y']}" for step in steps[1:])
    summary = ", then ".join(
        f"{step.total} by {step.name}" + (f" from {written(step.date, 'F Y')}" if step.date else "")
        for step in line
    )
    return {"steps": steps, "outline": f"M0 {steps[0]['y']}{outline}H{WIDTH}", "summary": summary}


@register.inclusion_tag("stats/form.html")
def rating_curve(career: Career) -> dict[str, Any]:
    earlier = [point for point in career.curve if point[0] < career.games]
    latest = [career.games, career.recent[-1][1], career.rating]
    points = [[0, None, rating.shown(rating.FIRST)], *earlier, latest]
    figures: list[int] = [figure for _, _, figure in points]
    low, high = min(figures), max(*figures, min(figures) + 10)

    def y(figure: int) -> float:
        return round(100 - 90 * (figure - low) / (high - low), 1)

    xs = [round(38 + (WIDTH - 44) * games / career.games, 1) for games, _, _ in points]
    return {
        "points": " ".join(f"{x},{y(figure)}" for x, figure in zip(xs, figures, strict=True)),
        "end": (xs[-1], y(career.rating)),
        "levels": [(figure, y(figure)) for figure in (low, (low + high) // 2, high)],
        "since": day_of(points[1][1]),
        "until": day_of(latest[1]),
        "career": career,
        "start": figures[0],
        "highest": max(figures),
    }


@register.simple_tag
def shares(**counts: int) -> SafeString:
    """A bar in parts, each with its keyword as its class. The figures stand beside it as text."""
    parts, x = [], 0
    for name, count in counts.items():
        if count:
            parts.append((name, x, count))
            x += count
    return drawn("stats/shares.html", parts=parts, width=x or 1)
