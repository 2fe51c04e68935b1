"""What the page shows of an uploaded file before it is imported."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.archive import uploads
from games.archive.encodings import ENCODINGS
from games.archive.history import Choices, History, PastGame
from games.archive.planning import plan_import
from games.archive.refusals import Ambiguous, Unreadable
from games.archive.spreadsheets.dates import DATE_ORDERS
from games.archive.spreadsheets.scores import SCORE_STYLES
from games.models import Import, Player
from games.names import fold
from games.rules.decoding import guess_warning
from games.rules.scoring import SCORINGS

MOST_SHOWN = 50  # games, and warnings
MOST_MATCHED = 200  # names; any others are matched by their spelling alone
MOST_OPTIONS = 40_000  # in all of their drop-downs
QUESTIONS = {"dates": DATE_ORDERS, "scores": SCORE_STYLES, "encoding": tuple(ENCODINGS)}


@dataclass
class Preview:
    """No more than the page shows, since it is kept until it is fetched."""

    question: Ambiguous | None = None
    refusal: str = ""
    # Once the file is read:
    fitting: str = ""
    encoding_guessed: bool = False
    warnings: Sequence[str] = ()
    more_warnings: int = 0
    scorings: Sequence[tuple[str, str]] = ()  # values and titles
    names: Sequence[tuple[str, int | None]] = ()  # each with its player's id
    # Once it is compared with the group's games:
    new: int | None = None
    skipped: int = 0
    games: Sequence[tuple[PastGame, bool]] = ()  # and whether the group has each
    more_games: int = 0


def build(
    batch: Import, choices: Choices, players: list[Player], chosen: uploads.Chosen
) -> Preview:
    preview = Preview()
    try:
        history = uploads.read(batch, choices)
        matches = uploads.matches_for(history, chosen)
        preview = _of_history(history, choices, players, matches)
        plan = plan_import(batch.group, history, matches)
    except Ambiguous as question:
        preview.question = question.copy()
    except Unreadable as refusal:
        preview.refusal = str(refusal)
    else:
        # The new games come first, since they are what there is to check.
        games = sorted(zip(history.games, plan.known, strict=True), key=lambda pair: pair[1])
        preview.games, preview.more_games = games[:MOST_SHOWN], len(games[MOST_SHOWN:])
        preview.new, preview.skipped = len(plan.new_games), sum(plan.known)
    return preview


def _of_history(
    history: History, choices: Choices, players: list[Player], matches: dict[str, int | None]
) -> Preview:
    spelled = {fold(player.label): player.pk for player in players}
    names = history.names()[: min(MOST_MATCHED, MOST_OPTIONS // max(len(players), 1))]
    titles = {key: scoring.title for key, scoring in SCORINGS.items()}
    usual = "As the file says" if history.states_scoring else titles.pop(choices.house_scoring)
    warnings = history.warnings[:MOST_SHOWN]
    if history.encoding_guessed:
        warnings[0] = guess_warning(history.names(), choose="another encoding below")
    return Preview(
        fitting=history.fitting,
        encoding_guessed=history.encoding_guessed,
        warnings=warnings,
        more_warnings=len(history.warnings[MOST_SHOWN:]),
        scorings=[("", usual), *titles.items()],
        names=[(name, matches.get(name, spelled.get(fold(name)))) for name in names],
    )
