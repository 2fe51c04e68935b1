"""Reading the JSON export, which docs/import-export.md describes. Nothing in it is trusted."""

import datetime
import json
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar
from zoneinfo import available_timezones

from games.archive.deal_checks import is_sound
from games.archive.history import (
    MOST_NAMES,
    MOST_PLAYERS,
    MOST_POINTS,
    Call,
    Choices,
    History,
    LogLine,
    PastGame,
    PastHand,
    PastSeat,
    read_label,
    read_when,
)
from games.archive.json_pieces import Pieces
from games.archive.refusals import Unreadable
from games.models import Kind, Mode, Presence, Source, Status
from games.models.games import LONGEST_NOTE
from games.names import LONGEST_NAME, fold, numbered, tidy
from games.rules import oh_shit, shithead
from games.rules.endings import ENDINGS, MOST_CARDS, MOST_HANDS, OWN_ENDING
from games.rules.scoring import DEFAULT_SCORING, read_scoring
from games.rules.trumps import TRUMP_NAMES, read_order

VERSION = 1
OPENING = '{"format": "scorekeeper"'

Value = TypeVar("Value")
_OPTIONS = {Kind.OH_SHIT: oh_shit.Options.offered(), Kind.SHITHEAD: shithead.Options.offered()}
_STATUSES = [Status.PLAYING, Status.FINISHED, Status.ABANDONED]
_MOST_SEATS = 10 * MOST_PLAYERS  # those who left keep theirs
_LISTS = ("games", "players", "log")
_MOST_KEYS = 100
_NOT_OURS = "This JSON file is not a Scorekeeper export, nor a score sheet."


class Node:
    """A value in the document, which knows where it stands."""

    __slots__ = ("key", "parent", "value")

    def __init__(self, value: Any, parent: "Node | None" = None, key: str | int = "") -> None:
        self.value, self.parent, self.key = value, parent, key

    @property
    def path(self) -> str:
        step = f"[{self.key}]" if isinstance(self.key, int) else f".{self.key}"
        return (self.parent.path + step).lstrip(".") if self.parent else ""

    def wrong(self, rule: str) -> Unreadable:
        return Unreadable(f"This export is damaged: {self.path} {rule}.")

    def __getitem__(self, key: str) -> "Node":
        return Node(self.of(dict, "an object", {}).get(key), self, key)

    def of(self, kind: type[Value], named: str, usual: Value) -> Value:
        if self.value is None:
            return usual
        if type(self.value) is not kind:
            raise self.wrong(f"must be {named}")
        return self.value

    def each(self, most: int = 10**7) -> list["Node"]:
        items: list[Any] = self.of(list, "a list", [])
        if len(items) > most:
            raise self.wrong(f"must have at most {most} items")
        return [Node(item, self, i) for i, item in enumerate(items)]

    def flag(self, usual: bool = False) -> bool:
        return self.of(bool, "true or false", usual)

    def text(self, longest: int) -> str:
        text = self.of(str, "text", "")
        if len(text) > longest or not _storable(text):
            raise self.wrong(f"must be plain text of at most {longest} characters")
        return text

    def choice(self, among: Collection[str], usual: str = "") -> str:
        if (text := self.text(100) or usual) not in among:
            raise self.wrong(f"must be one of {', '.join(filter(None, among))}")
        return str(text)

    def number(self, least: int, most: int) -> int:
        if type(self.value) is not int or not least <= self.value <= most:
            raise self.wrong(f"must be a whole number from {least} to {most}")
        return self.value

    def maybe(self, least: int, most: int) -> int | None:
        return None if self.value is None else self.number(least, most)

    def parsed(self, parse: Callable[[str], Value], named: str) -> Value:
        try:
            return parse(self.text(100))
        except (ValueError, OverflowError):
            raise self.wrong(f"must be {named}") from None

    def moment(self) -> datetime.datetime:
        return self.parsed(_moment, "a time such as 2024-12-26T20:00:00+00:00")

    def scoring(self) -> str:
        named = "one of the named scorings, or numbers such as 10+3t/-3d"
        return self.parsed(lambda name: read_scoring(name or DEFAULT_SCORING), named)

    def label(self) -> str:
        return numbered(*self.parsed(read_label, "a name of 1 to 40 characters"))


def _storable(text: str) -> bool:
    return "\x00" not in text and text == text.encode(errors="replace").decode()


def _moment(text: str) -> datetime.datetime:
    moment = datetime.datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1700 < moment.year < 9000:
        raise ValueError(text)
    return moment


def read_document(text: str | Iterable[str], choices: Choices) -> History:
    """The whole text, or its parts in turn. Damage is refused before the rest is parsed."""
    history = History([], states_scoring=True)
    root = _read_lists(Pieces([text] if isinstance(text, str) else text), history, choices)
    history.name = tidy(root["group"]["name"].text(1000))[:LONGEST_NAME]
    history.seats_browse = root["group"]["seats_browse"].flag(True)
    history.retired = [name.label() for name in root["group"]["retired"].each(MOST_NAMES)]
    zone = root["group"]["time_zone"].text(64)
    history.time_zone = zone if zone in available_timezones() else ""
    for kind in Kind:
        if (rules := root["group"]["house_rules"][kind.value]).value:
            history.house_rules[kind.value] = {
                "sizes": _sizes(rules["sizes"]),
                "scoring": rules["scoring"].scoring(),
                "options": _options(rules["options"], _OPTIONS),
            } | ({"trumps": _trumps(rules["trumps"])} if rules["trumps"].value else {})
    if root["group"]["house_rules"]["has_mixed"].flag():
        history.house_rules["has_mixed"] = True
    history.warnings = [
        f"Hand {number} of game {count} ({game.when or 'date unknown'}) can’t be right "
        f"({game.hands[number - 1].fault}); it is kept as written, and marked for correction."
        for count, game in enumerate(history.games, 1)
        for number in game.impossible_hands()
    ]
    history.check_names()
    return history


def _read_lists(pieces: Pieces, history: History, choices: Choices) -> Node:
    """Fills in the games, players and log, and returns the rest of the document."""
    root = Node({})
    for count, (key, value) in enumerate(pieces.members(_LISTS), 1):
        if count > _MOST_KEYS:
            raise Unreadable(_NOT_OURS)
        if key in ("format", "version", "group"):
            root.value[key] = value
        elif key in _LISTS:
            node = Node(value, root, key)
            items = value if isinstance(value, Iterator) else node.each()
            nodes = (Node(item, node, i) for i, item in enumerate(items))
            try:
                if key == "games":
                    history.games = [read_game(game, choices) for game in nodes]
                elif key == "log":
                    history.log = [_logged(line) for line in nodes]
                else:
                    history.players = [name.label() for name in islice(nodes, MOST_NAMES)]
                    if next(nodes, None):
                        raise node.wrong(f"must list at most {MOST_NAMES:,} players")
            except Unreadable:
                # It may be no export, or a later one, rather than a damaged one.
                _check_format(root, whole=False)
                raise
    _check_format(root, whole=True)
    return root


def _check_format(root: Node, *, whole: bool) -> None:
    if root["format"].value != "scorekeeper":
        raise Unreadable(_NOT_OURS)
    stated = whole or "version" in root.value
    if stated and (version := root["version"].number(1, 10**6)) > VERSION:
        raise Unreadable(f"This export is version {version}: it needs a newer Scorekeeper.")


def _sizes(node: Node) -> list[int]:
    return [size.number(1, MOST_CARDS) for size in node.each(MOST_HANDS)]


def _options(node: Node, kinds: Iterable[str]) -> list[str]:
    offered = [option for kind in kinds for option in _OPTIONS[Kind(kind)]]
    names = [option.choice(offered) for option in node.each(len(offered))]
    if clash := shithead.Options.clash(names):
        raise node.wrong(f"must name {clash[0]} or {clash[1]}, not both")
    return names


def _trumps(node: Node) -> str:
    return node.parsed(read_order, "an order of trumps such as SHDCN")


def _logged(line: Node) -> LogLine:
    return LogLine(
        line["at"].moment(),
        line["actor"].text(100),
        line["verb"].text(32),
        line["text"].text(5000),
        line["undone"].flag(),
    )


def read_game(node: Node, choices: Choices) -> PastGame:
    kind = node["kind"].choice(Kind.values, Kind.OH_SHIT)
    game = PastGame(
        seats=[_seat(seat) for seat in node["seats"].each(_MOST_SEATS)],
        kind=kind,
        status=node["status"].choice([*_STATUSES, Status.DELETED], Status.FINISHED),
        restores_to=node["restores_to"].choice(["", *_STATUSES]),
        source=node["source"].choice(Source.values, Source.IMPORTED),
        scoring=node["scoring"].scoring(),
        ending=node["ending"].choice(["", *ENDINGS, OWN_ENDING]),
        sizes=_sizes(node["sizes"]),
        options=_options(node["options"], [kind]),
        trumps=_trumps(node["trumps"]),
        mode=node["mode"].choice(Mode.values, Mode.REAL),
        began_with_computer=node["began_with_computer"].flag(),
        note=node["note"].text(LONGEST_NOTE),
        log=[_logged(line) for line in node["log"].each()],
    )
    game.hands = [_hand(hand, game) for hand in node["hands"].each(MOST_HANDS)]
    if node["date"].value is not None:
        game.date, game.year_only = node["date"].parsed(read_when, "a date, or a year")
    if node["evening"].value is not None:
        game.evening = node["evening"].moment()
    if node["ranked_at"].value is not None:
        game.ranked_at = node["ranked_at"].moment()
    if game.source == Source.REMEMBERED:
        game.players = node["players"].number(2, _MOST_SEATS)
    if choices.scoring and game.hands and kind == Kind.OH_SHIT:
        game.scoring = choices.scoring
    _check(game, node)
    game.origin = node["key"].text(64) or game.fingerprint()
    return game


def _check(game: PastGame, node: Node) -> None:
    """What the app's pages take for granted."""
    seats, hands = game.seats, game.hands
    if not seats or (len(seats) == 1) != (game.source == Source.REMEMBERED):
        raise node["seats"].wrong("must list two or more, or one for a remembered record")
    people = [fold(seat.name) for seat in seats if not seat.computer]
    orders = [i if seat.order is None else seat.order for i, seat in enumerate(seats)]
    if len(set(people)) < len(people) or orders != sorted(set(orders)):
        raise node["seats"].wrong("must seat each player once, in order")
    status = game.restores_to if game.status == Status.DELETED else game.status
    unscored = [i for i, hand in enumerate(hands, 1) if not hand.scored]
    if unscored not in {Status.PLAYING: [[len(hands)]], Status.ABANDONED: [[len(hands)], []]}.get(
        Status(status or Status.FINISHED), [[]]
    ):
        raise node["hands"].wrong("must all be scored, but for the last of an unfinished game")
    if game.kind == Kind.SHITHEAD:
        if status == Status.FINISHED and not all(seat.place for seat in seats):
            raise node["seats"].wrong("must each have a place")
    elif not hands and any(seat.stated_total is None for seat in seats):
        raise node["seats"].wrong("must each have a stated_total where there are no hands")
    elif len(hands) > len(game.sizes) or not all(hand.calls and hand.size for hand in hands):
        raise node["hands"].wrong("must each have calls, and a place in sizes")


def _seat(node: Node) -> PastSeat:
    computer = node["computer"].flag()
    return PastSeat(
        name=node["name"].label()[: 40 if computer else None],
        stated_total=node["stated_total"].maybe(-MOST_POINTS, MOST_POINTS),
        place=node["place"].maybe(1, _MOST_SEATS),
        loser=node["loser"].flag(),
        computer=computer,
        assisted=node["assisted"].flag(),
        presence=node["presence"].choice(Presence.values, Presence.PLAYING),
        away=node["away"].flag(),
        level=node["level"].choice(["", "random", "basic", "strong"]),
        order=node["order"].maybe(0, 1000),
        starting_total=node["starting_total"].maybe(-MOST_POINTS, MOST_POINTS) or 0,
    )


def _hand(node: Node, game: PastGame) -> PastHand:
    calls = node["calls"].each(len(game.seats))
    hand = PastHand(
        size=node["size"].number(0, MOST_CARDS),
        calls={seat: _call(call) for seat, call in enumerate(calls) if call.value is not None},
        dealer=node["dealer"].maybe(0, len(game.seats) - 1),
        trump=node["trump"].choice(["", *TRUMP_NAMES]),
        mode=node["mode"].choice(Mode.values, Mode.REAL),
        scored=node["scored"].flag(True),
    )
    if node["options"].value is not None:
        hand.options = _options(node["options"], [game.kind])
    if hand.scored and node.value.keys() & {"deal", "moves", "state"}:
        hand.deal, hand.moves = node["deal"].text(5000), node["moves"].text(1_000_000)
        hand.state = node["state"].of(dict, "an object", {})
        state = json.dumps(hand.state, ensure_ascii=False)
        if "\\u0000" in state or not _storable(state) or "NaN" in state or "Infinity" in state:
            raise node["state"].wrong("must hold plain text and numbers")
        if not is_sound(game, hand):
            raise node.wrong("must hold a deal whose moves play it out")
        hand.state, hand.state_json = {}, state
    return hand


def _call(node: Node) -> Call:
    pair = node.each(2)
    if len(pair) != 2:
        raise node.wrong("must be a bid and its tricks")
    return pair[0].maybe(0, 99), pair[1].maybe(0, 99)
