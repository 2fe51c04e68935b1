"""A group's stored games, as past games. Secrets and unfinished deals never get this far."""

from collections import defaultdict
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from games.archive.history import LogLine, PastGame, PastHand, PastSeat
from games.commands.change import lock
from games.models import Action, Entry, Game, Group, Hand, Kind, Mode, Seat, Source, Status
from games.names import numbered

_AT_A_TIME = 400
_TRIES = 3
LOG_FIELDS = ("at", "actor", "verb", "text", "undone")


def stored_games(group: Group) -> QuerySet[Game]:
    return group.games.exclude(status=Status.IMPORTING)


def load(group: Group, games: QuerySet[Game], *, log: bool = False) -> Iterator[PastGame]:
    """Oldest first, a few hundred at a time, so that a long history needs little memory."""
    ids = list(games.order_by("ranked_at", "pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _AT_A_TIME):
        some = ids[start : start + _AT_A_TIME]
        revisions = Game.objects.filter(pk__in=some).order_by("pk").values_list("pk", "revision")
        # A tap between two queries could leave half a hand; a transaction would hold up the tap.
        for _ in range(_TRIES):
            before = list(revisions.all())
            loaded = _load(group, some, log)
            if list(revisions.all()) == before:
                break
        else:
            with transaction.atomic():
                lock(group.pk)
                loaded = _load(group, some, log)
        yield from loaded


def _load(group: Group, ids: list[int], log: bool) -> list[PastGame]:
    games = {game.pk: _past(group, game) for game in Game.objects.filter(pk__in=ids)}
    index: dict[int | None, int] = {}
    seats = Seat.objects.filter(game__in=games).order_by("order")
    for pk, game_id, name, number, computer, order, *rest in seats.values_list(
        *("pk", "game", "player__name", "player__number", "computer_name", "order"),
        *("stated_total", "place", "loser", "assisted", "presence", "away", "level"),
        "starting_total",
    ):
        game = games[game_id]
        total, place, loser, *standing, start = rest
        index[pk] = len(game.seats)
        label = numbered(name, number) if name else computer
        place = place if game.kind == Kind.SHITHEAD else None
        seat = PastSeat(label, total, place, loser, not name, *standing)
        seat.order = None if order == index[pk] else order
        seat.starting_total = start
        game.seats.append(seat)

    calls: dict[int, dict[int, tuple[int | None, int | None]]] = defaultdict(dict)
    entries = Entry.objects.filter(hand__game__in=games).values_list(
        "hand", "seat", "bid", "tricks"
    )
    for hand_id, seat_id, bid, tricks in entries:
        if seat_id in index:  # else it joined a game in play a moment ago
            calls[hand_id][index[seat_id]] = (bid, tricks)
    hands = Hand.objects.filter(game__in=games).order_by("number")
    for pk, game_id, size, dealer, trump, mode, scored, options, *cards in hands.values_list(
        *(
            "pk",
            "game",
            "size",
            "dealer",
            "trump",
            "mode",
            "scored",
            "options",
            "deal",
            "moves",
            "state",
        )
    ):
        hand = PastHand(
            size, dict(sorted(calls[pk].items())), index.get(dealer), trump, mode, scored
        )
        hand.options = options
        if scored:
            hand.deal, hand.moves, hand.state = cards
        elif any(cards):
            _take_back_deal(games[game_id], hand)
        games[game_id].hands.append(hand)

    if log:
        actions = Action.objects.filter(game__in=games).order_by("pk")
        for game_id, *line in actions.values_list("game", *LOG_FIELDS):
            games[game_id].log.append(LogLine(*line))
    return [games[pk] for pk in ids if pk in games]


def _take_back_deal(game: PastGame, hand: PastHand) -> None:
    """Its cards stay secret, and bids made on them would mean nothing with other cards."""
    hand.calls, hand.trump = dict.fromkeys(hand.calls, (None, None)), ""
    hand.mode = Mode.MIXED.value if hand.mode == Mode.UNCHECKED else hand.mode
    for seat in game.seats:
        seat.place = None


def _past(group: Group, game: Game) -> PastGame:
    game.group = group
    return PastGame(
        seats=[],
        pk=game.pk,
        date=game.date,
        year_only=game.year_only,
        note=game.note,
        kind=game.kind,
        scoring=game.scoring,
        source=game.source,
        sizes=game.sizes,
        ending=game.ending,
        players=game.players if game.source == Source.REMEMBERED else 0,
        began_with_computer=game.began_with_computer,
        origin=game.key,
        status=game.status,
        restores_to=game.restores_to,
        options=game.options,
        trumps=game.trumps,
        mode=game.mode,
        evening=game.evening,
        ranked_at=game.ranked_at,
    )
