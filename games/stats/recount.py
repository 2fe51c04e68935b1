"""A tally for a page, which a long recount must not hold up."""

import logging
import threading
from contextlib import suppress
from datetime import timedelta

from django.db import connections
from django.utils import timezone

from games.commands.refusals import Refused
from games.models import Group
from games.stats import checkpoints
from games.stats.tally import EDITION, Tally

logger = logging.getLogger(__name__)

# A hundred games take about 60 ms. With no earlier figures to show, a reader would rather wait.
MOST_IN_A_PAGE = 200
MOST_FOR_A_FIRST_PAGE = 1000
WEEK = timedelta(days=7)

_counting = threading.Lock()


def tally_now(group: Group, year: int = 0, span: checkpoints.Span | None = None) -> Tally:
    """As `tally_of`, or else the figures from before, marked `stale`, while a thread counts."""
    stored, games = checkpoints.left_to_count(group, year, span)
    if (left := games[: MOST_FOR_A_FIRST_PAGE + 1].count()) > MOST_IN_A_PAGE:
        earlier = group.checkpoints.filter(year=year, edition=EDITION).order_by("-games").first()
        if earlier or left > MOST_FOR_A_FIRST_PAGE:
            # One at a time. The page asks again until its own turn has come.
            if _counting.acquire(blocking=False):
                threading.Thread(target=_count, args=(group, year, span), daemon=True).start()
            tally = Tally.from_json(earlier.tally) if earlier else Tally()
            tally.stale = True
            return tally
    return checkpoints.count_on(group, year, stored, games)


def _count(group: Group, year: int, span: checkpoints.Span | None) -> None:
    try:
        with suppress(Refused):  # the group was deleted meanwhile
            checkpoints.tally_of(group, year, span)
    except Exception:
        logger.exception("A recount failed")
    finally:
        connections.close_all()
        _counting.release()


def last_week(group: Group) -> Tally:
    """Today's games, and those of the seven days before."""
    now = timezone.now()
    games = checkpoints.counted_games(group).filter(
        date__gte=(now - WEEK).astimezone(group.zone).date(),
        year_only=False,
        ranked_at__gte=now - 2 * WEEK,  # for the index
    )
    latest = games.order_by("-ranked_at").values("pk")[:MOST_FOR_A_FIRST_PAGE]
    tally = Tally()
    for result in checkpoints.with_finishes(checkpoints.results_of(games.filter(pk__in=latest))):
        tally.add(result)
    return tally
