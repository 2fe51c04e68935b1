"""From a game as it is written to a game as it is kept, with all that its owner should know."""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

from games.archive.history import MOST_PLAYERS, Choices, PastGame, PastHand, PastSeat, points_for
from games.archive.refusals import Ambiguous, quoted
from games.archive.spreadsheets import scores, scores_only
from games.archive.spreadsheets.cells import plain, table_size, tick
from games.archive.spreadsheets.dates import is_year
from games.archive.spreadsheets.marks import Mark, is_ranking
from games.archive.spreadsheets.pairs import read_pairs
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.sizes import sizes_of
from games.archive.spreadsheets.splitting_games import Draft
from games.models import Kind, Source
from games.models.games import LONGEST_NOTE
from games.names import fold
from games.rules.endings import ENDINGS, MOST_HANDS, OWN_ENDING, ending_of
from games.rules.scoring import read_scoring, scoring_of


def to_game(draft: Draft, choices: Choices, remarks: Remarks) -> PastGame:
    facts = draft.spot.facts or {}
    scoring = choices.house_scoring
    with suppress(ValueError):
        scoring = read_scoring(choices.scoring or plain(facts.get("scoring", "")))
    firsts: dict[str, Mark] = {}
    for mark in draft.marks:
        firsts.setdefault(mark.name, mark)
    seated = sorted(firsts.values(), key=lambda mark: mark.seat or 0)
    game = PastGame(
        seats=[_seat(mark) for mark in seated],
        date=draft.date,
        year_only=is_year(draft.spot.date),
        note=facts.get("aside", "")[:LONGEST_NOTE],
        scoring=scoring,
        began_with_computer=any(mark.remark == "computer" for mark in seated),
    )
    players = 0 if draft.hands else table_size(facts.get("table", ""))
    if players > len(seated) > 1:
        remarks.of_game(draft, "More played than have a result, and only those count as players")
    if len(seated) == 1 and players:
        game.source, game.players = Source.REMEMBERED.value, players
    elif any(mark.remark == Source.ADDED for mark in seated):
        game.source = Source.ADDED.value
    _check_limits(game, draft)
    read_pairs(draft, scoring, choices.pairs)
    _check_names(draft, remarks)
    if not draft.hands:
        _from_totals(game, seated, facts, choices.game)
    elif choices.game == Kind.SHITHEAD:
        raise draft.spot.refusal("this game has hands, and Shithead has none")
    elif any(mark.bid is not None for mark in draft.marks):
        _from_calls(game, draft, choices.scores, remarks)
    else:
        scores_only.total_up(game, draft, choices.scores, remarks)
    game.origin = game.origin or game.fingerprint()
    return game


def _seat(mark: Mark) -> PastSeat:
    start = re.search(r"started on (-?[0-9]{1,5})$", mark.remark)
    return PastSeat(
        mark.name,
        computer="computer" in mark.remark,
        assisted="assisted" in mark.remark,
        starting_total=int(start[1]) if start else 0,
    )


def _check_limits(game: PastGame, draft: Draft) -> None:
    count = game.players or len(game.seats)
    at_once = max(map(len, draft.hands), default=count)
    if count < 2 or at_once > MOST_PLAYERS or count > 2 * MOST_PLAYERS:
        who = f"only {game.seats[0].name}" if count == 1 else f"{count} players"
        raise draft.spot.refusal(f"this game has {who}, and a game has 2 to {MOST_PLAYERS}")
    if len(draft.hands) > MOST_HANDS:
        raise draft.spot.refusal(f"this game has over {MOST_HANDS} hands; add a Game column")


def _check_names(draft: Draft, remarks: Remarks) -> None:
    """A name mistyped in one row would pass for a stand-in, and for a larger table."""
    counts = Counter(mark.name for hand in draft.hands for mark in hand)
    others = len(draft.hands) - 1
    for hand in draft.hands if others > 1 else ():
        for mark in (mark for mark in hand if counts[mark.name] == 1):
            here = {other.name for other in hand}
            if absent := [name for name in counts if name not in here and counts[name] == others]:
                cause = f"{quoted(mark.name)} plays only the hand that {absent[0]} misses"
                remarks.at(mark.spot, f"{cause}; if they are one player, mend the name")


def _from_totals(game: PastGame, marks: list[Mark], facts: dict[str, str], kind: str) -> None:
    titled = plain(marks[0].spot.game) if is_ranking(marks) else ""
    shithead = (plain(facts.get("kind", "")) or kind or titled) == Kind.SHITHEAD
    ranks = [mark.place or mark.points or 0 for mark in marks]
    for seat, mark, rank in zip(game.seats, marks, ranks, strict=True):
        if mark.pair:
            raise mark.spot.refusal(f"{mark.name} has two numbers where one total belongs")
        if shithead and 0 < rank <= len(marks):
            game.kind, seat.place = Kind.SHITHEAD.value, rank
            seat.loser = mark.loser if mark.spot.exported else mark.loser or rank == len(marks)
        elif shithead or mark.points is None:
            what = f"place from 1 to {len(marks)}" if shithead else "total"
            raise mark.spot.refusal(f"{mark.name} has no {what}")
        else:
            seat.stated_total = mark.points
    named = plain(facts.get("ending", "")).replace(" ", "-")
    game.ending = named if named in (*ENDINGS, OWN_ENDING) and not shithead else ""


def _from_calls(game: PastGame, draft: Draft, style: str, remarks: Remarks) -> None:
    if not any(mark.has_outcome or mark.points is not None for mark in draft.marks):
        raise draft.spot.refusal("there are bids, but no tricks or scores to say who made them")
    _leave_out_the_absent(draft, remarks)
    for mark in draft.marks:
        _settle_made(mark, remarks)
    fit = scores.best_fit(draft, game.scoring, style)
    if fit and fit.close:
        scores.fill_in_from_scores(draft, fit)
    elif not any(mark.has_outcome for mark in draft.marks):
        doubt = f"The scores from {draft.spot.place} fit no known scoring, so to show who made"
        raise Ambiguous(f"{doubt} a bid they need the sheet’s own, like 10+3t/-3d", "scoring", {})

    present = {mark.name for mark in draft.marks}
    game.seats = [seat for seat in game.seats if seat.name in present]
    _check_limits(game, draft)
    orders = {seat.name: order for order, seat in enumerate(game.seats)}
    game.sizes = sizes_of(draft, remarks)
    game.ending = ending_of(game.sizes)
    for i, (marks, size) in enumerate(zip(draft.hands, game.sizes, strict=True), 1):
        hand = PastHand(size, {orders[mark.name]: (mark.bid, mark.tricks) for mark in marks})
        hand.trump = next((mark.spot.trump for mark in marks if mark.spot.trump), "")
        hand.dealer = _dealer(marks, orders)
        game.hands.append(hand)
        _check_hand(hand, marks, marks[0].spot.hand or i, remarks)
    for before, after in pairwise(hand[0].spot for hand in draft.hands):
        if before.hand and after.hand and after.hand > before.hand + 1:
            remarks.at(after, f"hand {after.hand} follows hand {before.hand}, with none between")
    if scoring_of(game.scoring).counts_misses and any(m.tricks is None for m in draft.marks):
        remarks.of_game(draft, "A miss with no trick count is scored as one trick off")
    _compare(game, draft, fit, remarks)


def _leave_out_the_absent(draft: Draft, remarks: Remarks) -> None:
    """A formula carries a score down beside someone who sits out, or a hand never played."""
    before: dict[str, int | None] = {}
    for mark in draft.marks:
        if not mark.called and mark.points not in (None, 0, before.get(mark.name)):
            remarks.at(mark.spot, f"{mark.name} has a score but no bid, so it is not counted")
        before[mark.name] = mark.points
    draft.hands = [marks for hand in draft.hands if (marks := [m for m in hand if m.called])]


def _settle_made(mark: Mark, remarks: Remarks) -> None:
    if mark.made and (mark.bid is None or mark.tricks is None):
        mark.bid = mark.tricks = mark.tricks if mark.bid is None else mark.bid
    elif mark.bid is None:
        remarks.at(mark.spot, f"{mark.name} has no bid, and scores nothing for the hand")
    elif mark.tricks is not None and mark.made not in (None, mark.bid == mark.tricks):
        remarks.at(
            mark.spot,
            f"{mark.name} bid {mark.bid} and won {mark.tricks}, but is marked as having "
            f"{'made it' if mark.made else 'missed'}; the numbers were believed",
        )


def _dealer(marks: list[Mark], orders: dict[str, int]) -> int | None:
    """Named in full or by an initial, or ticked on the dealer's own row."""
    for mark in marks:
        if not (written := fold(mark.spot.dealer)):
            continue
        names = [name for name in orders if fold(name) == written]
        if not names and sum(other.spot is mark.spot for other in marks) == 1:
            if tick(written) or written in ("1", "x", "dealer"):
                return orders[mark.name]
            if tick(written) is False:
                continue
        names = names or [name for name in orders if fold(name).startswith(written)]
        if len(names) == 1:
            return orders[names[0]]
    return None


def _check_hand(hand: PastHand, marks: list[Mark], label: int, remarks: Remarks) -> None:
    spot = min((mark.spot for mark in marks), key=lambda spot: spot.line)
    which = f"hand {label} of game {spot.game.removeprefix('Game ')}".removesuffix(" of game ")
    if fault := hand.fault:
        wild = next((m for m in marks if max(m.bid or 0, m.tricks or 0) > hand.size), None)
        if wild and (wild.tricks or 0) > hand.size:
            fault = f"{wild.name} has {wild.tricks} tricks of {hand.size}"
        outcome = "it is kept as written, and marked on the sheet for correction"
        remarks.at(wild.spot if wild else spot, f"{which} can’t be right ({fault}); {outcome}")
    elif not any(mark.has_outcome or mark.points is not None for mark in marks):
        remarks.at(spot, f"{which} has no tricks, so every bid counts as missed")
    if odd := next((m for m in marks if m.spot.cards not in (None, hand.size)), None):
        remarks.at(odd.spot, f"{odd.spot.cards} cards, where the rest of the hand has {hand.size}")


def _compare(game: PastGame, draft: Draft, fit: scores.Fit | None, remarks: Remarks) -> None:
    """Say where the sheet's own scores and totals differ from ours."""
    if fit and (not fit.close or fit.scoring != game.scoring):
        remarks.other_scoring(draft, fit.scoring if fit.close else "", game.scoring)
    if fit and fit.close:
        for _, mark, gain in fit.misfits:
            due = points_for((mark.bid, mark.tricks), fit.scoring)
            said = f"the sheet’s own score for {mark.name} in this hand is {gain}"
            remarks.at(mark.spot, f"{said}, where {fit.scoring} gives {due}")
    written = scores.written_totals(draft)
    if not written or (fit and (fit.misfits or fit.scoring != game.scoring)):
        return
    theirs = game.scoring if fit else scores.scoring_of_totals(game, written)
    if theirs == game.scoring:
        remarks.check_totals(written, game.named_totals())
    else:
        remarks.other_scoring(draft, theirs, game.scoring)
