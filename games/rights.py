"""Who is acting, and what they may do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q

from games.models import Game, Grant, Right, Status


@dataclass(frozen=True)
class Actor:
    """One phone's rights in a group, and in one of its games."""

    phone: str = ""
    name: str = "A guest"
    rights: frozenset[str] = frozenset()
    seats: frozenset[int] = frozenset()
    claims: frozenset[int] = frozenset()
    sat_in: int = 0  # its latest game, if a seat is what lets it read the books: see `browsing`

    @property
    def keeper(self) -> bool:
        return Right.KEEPER in self.rights

    @property
    def scores(self) -> bool:
        """May write anyone's bids and tricks, score a hand, and undo those."""
        return self.keeper or (Right.PENCIL in self.rights and bool(self.seats))

    @property
    def reads_group(self) -> bool:
        return self.keeper or Right.WATCH in self.rights

    @property
    def reads_books(self) -> bool:
        """The records, leaderboard, players and history."""
        return self.reads_group or bool(self.sat_in)

    @property
    def only_browses(self) -> bool:
        return not self.reads_game

    @property
    def at_table(self) -> bool:
        """May take a free seat, and pass the table's code on."""
        return self.keeper or Right.JOIN in self.rights or bool(self.seats)

    @property
    def reads_game(self) -> bool:
        return self.reads_group or self.at_table or Right.RESULT in self.rights


# The command line acts from the server itself, with no phone.
HOST = Actor(name="The host", rights=frozenset([Right.KEEPER]))


def actor_of(phone: str, group_id: int, game_id: int | None = None) -> Actor:
    grants = Grant.objects.filter(Q(game=None) | Q(game=game_id), phone=phone, group=group_id)
    return actor_with(phone, grants.order_by("pk").values_list("right", "seat", "name"))


def actor_with(phone: str, grants: Iterable[Sequence[Any]]) -> Actor:
    """From each grant's right, seat and name, the oldest first."""
    grants = list(grants)
    return Actor(
        phone=phone,
        name=next((name for right, _, name in grants if right == Right.KEEPER), Actor.name),
        rights=frozenset(right for right, _, _ in grants),
        seats=frozenset(seat for right, seat, _ in grants if right == Right.SEAT),
        claims=frozenset(seat for right, seat, _ in grants if right == Right.CLAIM),
    )


def browsing(actor: Actor, group_id: int) -> Actor:
    """With the right that any of its seats gives it. No tap needs that, so it is asked apart."""
    if actor.reads_group:
        return actor
    seats = Grant.objects.filter(phone=actor.phone, group=group_id).browsing()
    last = seats.order_by("-pk").values_list("game", flat=True).first()
    return replace(actor, sat_in=last or 0)


def may_read(game: Game, actor: Actor) -> bool:
    hidden = game.status == Status.IMPORTING or (game.status == Status.DELETED and not actor.keeper)
    return (actor.reads_game or (actor.reads_books and not game.playing)) and not hidden
