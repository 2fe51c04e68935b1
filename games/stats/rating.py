"""A rating from finishing places alone, so that table size, ending and scoring don't matter."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float  # the best guess
    sigma: float  # and how unsure it is


FIRST = Skill(_MODEL.mu, _MODEL.sigma)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def shown(skill: Skill) -> int:
    """A cautious figure that starts at 1000, so that one lucky evening doesn't top the table."""
    return round(1000 + 20 * (skill.mu - 3 * skill.sigma))
