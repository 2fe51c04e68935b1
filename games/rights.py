"""Who is acting, and what they may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.models import Game, Right, Status, quick


@dataclass(frozen=True)
class Actor:
    """One phone's rights in a group, and in one of its games."""

    phone: str = ""
    name: str = "A guest"
    rights: frozenset[str] = frozenset()
    seats: frozenset[int] = frozenset()
    claims: frozenset[int] = frozenset()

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
    def at_table(self) -> bool:
        """May take a free seat, and pass the table's code on."""
        return self.keeper or Right.JOIN in self.rights or bool(self.seats)

    @property
    def reads_game(self) -> bool:
        return self.reads_group or self.at_table or Right.RESULT in self.rights


# The command line acts from the server itself, with no phone.
HOST = Actor(name="The host", rights=frozenset([Right.KEEPER]))


def actor_of(phone: str, group_id: int, game_id: int | None = None) -> Actor:
    grants = quick.values(
        'SELECT "right", seat_id, name FROM games_grant WHERE phone = %s AND group_id = %s '
        "AND (game_id IS NULL OR game_id = %s) ORDER BY id",
        *(phone, group_id, game_id),
    )
    return actor_with(phone, grants)


def actor_with(phone: str, grants: Sequence[Sequence[Any]]) -> Actor:
    """From each grant's right, seat and name, the oldest first."""
    return Actor(
        phone=phone,
        name=next((name for right, _, name in grants if right == Right.KEEPER), Actor.name),
        rights=frozenset(right for right, _, _ in grants),
        seats=frozenset(seat for right, seat, _ in grants if right == Right.SEAT),
        claims=frozenset(seat for right, seat, _ in grants if right == Right.CLAIM),
    )


def may_read(game: Game, actor: Actor) -> bool:
    hidden = game.status == Status.IMPORTING or (game.status == Status.DELETED and not actor.keeper)
    return actor.reads_game and not hidden
