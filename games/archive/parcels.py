"""Reading what a phone hands in: games as an export has them, with the ids that it knew."""

import json
import re
from collections.abc import Callable

from games.archive.history import Choices, PastGame, read_label
from games.archive.json_reader import Node, read_game
from games.archive.refusals import Unreadable
from games.commands.hand_in import Parcel, Written
from games.commands.recognizing import KeptSeat
from games.merging import PHONE, TABLE
from games.models import Kind, Status
from games.paper import Paper, PaperHand
from games.rules.endings import MOST_CARDS, MOST_HANDS
from games.rules.house import Rules

MOST_BASES = 20
MOST_UNDONE = 200
_ID = 2**53  # the largest that a script can hold


def read_parcel(body: bytes) -> tuple[str, str, Parcel]:
    """The group's key, the attempt's name, and the game. Raises Unreadable."""
    try:
        root = Node(json.loads(body))
    except (ValueError, RecursionError):
        raise Unreadable("What the phone sent is not valid JSON.") from None
    node, answers = root["sheet"], root["answers"]
    game = read_game(node, Choices())
    oh_shit = game.kind == Kind.OH_SHIT
    if not game.hands or bool(game.sizes) != oh_shit:
        raise node["hands"].wrong("must hold a hand, with sizes for Oh Shit! only")
    planned = [size.number(1, MOST_CARDS) for size in root["planned"].each(MOST_HANDS)]
    parcel = Parcel(
        key=_word(node["key"], 32),
        game_id=root["game"]["id"].maybe(1, _ID),
        game_key=root["game"]["key"].text(64),
        previous_id=root["previous"]["id"].maybe(1, _ID),
        previous_key=root["previous"]["key"].text(64),
        kind=game.kind,
        scoring=game.scoring,
        options=game.options,
        planned=(planned or game.sizes) if oh_shit else [],
        dealer=game.hands[0].dealer or 0,
        started_at=node["evening"].moment(),
        played_at=node["ranked_at"].moment(),
        sheet=_written(node, game),
        bases=[
            (base["command"].text(64), _written(base["sheet"], read_game(base["sheet"], Choices())))
            for base in root["bases"].each(MOST_BASES)
        ],
        undone=[command.text(64) for command in root["undone"].each(MOST_UNDONE)],
        answers={key: answers[key].choice([PHONE, TABLE]) for key in answers.of(dict, "one", {})},
    )
    return root["group"].text(64), _word(root["attempt"], 16), parcel


def _word(node: Node, longest: int) -> str:
    if not re.fullmatch("[0-9a-z]+", text := node.text(longest)):
        raise node.wrong("must be letters and digits")
    return text


def _written(node: Node, game: PastGame) -> Written:
    seats = [
        KeptSeat(one["id"].number(-_ID, _ID), one["player"].maybe(1, _ID), *read_label(seat.name))
        for one, seat in zip(node["seats"].each(), game.seats, strict=True)
    ]
    if len({seat.id for seat in seats}) < len(seats):
        raise node["seats"].wrong("must each have an id of their own")
    marks = [
        (one["id"].number(-_ID, _ID), one["dealer_chosen"].flag(), one["has_cards"].flag())
        for one in node["hands"].each()
    ]

    def paper(player_id: Callable[[KeptSeat], int]) -> Paper:
        players = list(map(player_id, seats))
        if len(set(players)) < len(players):
            raise node["seats"].wrong("must seat each player once")
        hands = [
            PaperHand(
                size=hand.size,
                calls={players[seat]: call for seat, call in hand.calls.items()},
                dealer=None if hand.dealer is None else players[hand.dealer],
                trump=hand.trump,
                scored=hand.scored,
                dealt=dealt,
                id=pk,
                dealer_chosen=chosen,
                options=hand.options,
                trump_fixed=bool(game.trumps),
            )
            for hand, (pk, chosen, dealt) in zip(game.hands, marks, strict=True)
        ]
        seated = dict(zip(players, game.seats, strict=True))
        shithead = game.kind == Kind.SHITHEAD
        return Paper(
            seats=players,
            presence={who: seat.presence for who, seat in seated.items()},
            sizes=game.sizes,
            hands=[] if shithead else hands,
            places={who: seat.place for who, seat in seated.items() if seat.place and shithead},
            abandoned=game.status == Status.ABANDONED,
            rules=Rules(game.scoring, frozenset(game.options), game.trumps),
            starts={
                who: seat.starting_total for who, seat in seated.items() if seat.starting_total
            },
        )

    return paper
