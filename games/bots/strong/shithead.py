"""Strong Shithead: remember every card shown, guess the rest, and search."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain, combinations
from random import Random

import numpy as np

from games.bots import basic_shithead
from games.bots.advice import Hint
from games.bots.kernels import machine, searching, shedding
from games.bots.kernels.machine import Array
from games.rules.cards import RANKS, Card, Cards, rank, without, write_cards
from games.rules.shithead import Options, View, decks_for, fanned, is_wild, may_play, skips, to_beat

PAIR = 6  # ranks of worth that it is worth giving up to have a pair face up
PATIENCE = 8  # swaps a player
EFFORT = 100_000  # moves played out for one decision


def advise(view: View, rng: Random) -> Hint:
    if view.swapping:
        return Hint(_swap(view))
    # Two good players would hand a pile back and forth until it was a stalemate.
    if not _has_a_choice(view) or view.quiet > basic_shithead.BORED:
        return basic_shithead.advise(view, rng)
    nodes = np.zeros(searching.NODES, searching.NODE)
    dice = machine.dice(rng.getrandbits(64))
    searching.search(table_as_seen(view), what_is_hidden(view), EFFORT, dice, nodes)
    move = int(nodes[0]["tries"].argmax())
    if move == searching.PICK_UP:
        return Hint("pick up")
    cards = basic_shithead.like(view, by_worth(view.options)[move >> 1])
    return Hint(write_cards(cards[:1] if move & 1 else cards))


def _has_a_choice(view: View) -> bool:
    if view.part == "face-down" or view.legal == ("pick up",):
        return False
    return len(view.legal) > 1 or len(basic_shithead.like(view, view.legal[0])) > 1


def _swap(view: View) -> str:
    """A step towards the best three cards to have face up.

    Asked again after each step, it must name the same three, so no luck comes into it.
    """
    assert view.seat is not None
    face_up = view.face_up[view.seat]
    six = fanned(view.hand + face_up, view.options)

    def appeal(three: Cards) -> int:
        worth = sum(basic_shithead.worth(card, view.options) for card in three)
        return worth + PAIR * (len(three) - len(set(map(rank, three))))

    threes = sorted(combinations(six, len(face_up)), key=appeal, reverse=True)
    # Two computers could answer each other's swaps for ever, so in time they stop looking.
    if view.options.fast and view.moves_made < PATIENCE * view.players:
        threes = _by_trial(view, six, threes)
    to_lay, to_take = without(threes[0], face_up), without(face_up, threes[0])
    return f"swap {to_lay[0]} {to_take[0]}" if to_lay else "ready"


def _by_trial(view: View, six: Cards, threes: list[Cards]) -> list[Cards]:
    """With no deck the hand matters as much as the face-up cards, and no simple rule will do."""
    seat, tables, hiddens = view.seat or 0, table_as_seen(view), what_is_hidden(view)

    def prospects(three: Cards, games: int) -> float:
        tables[0]["face_up"][seat] = packed(three, view.options)
        tables[0]["hand"][seat] = packed(without(six, three), view.options)
        return searching.prospects(tables, hiddens.copy(), seat, games, machine.dice(games))

    for games, keep in ((400, 5), (1600, 1)):
        tried = {three: prospects(three, games // view.players) for three in threes}
        threes = sorted(tried, key=tried.__getitem__, reverse=True)[:keep]
    return threes


@cache
def by_worth(options: Options) -> str:
    """The ranks, as the kernels number them."""
    return "".join(sorted(RANKS, key=lambda rank: basic_shithead.worth(rank, options)))


def packed(cards: Iterable[Card], options: Options) -> int:
    order = by_worth(options)
    return sum(1 << 4 * order.index(rank(card)) for card in cards)


def _playable_on(top: Card | None, options: Options) -> int:
    return 15 * packed((card for card in RANKS if may_play(card, top, options)), options)


@cache
def _follows(options: Options) -> list[int]:
    tops = [*(to_beat((card,), options) for card in by_worth(options)), None]
    return [_playable_on(top, options) for top in tops]


def table_as_seen(view: View) -> Array:
    """The first of the two tables holds the known cards. The second is room to play."""
    options, order = view.options, by_worth(view.options)
    tables = np.zeros(2, shedding.TABLE)
    table = tables[0]
    table["players"], table["turn"], table["quiet"] = view.players, view.seat, view.quiet
    table["out"], table["deck_size"] = sum(1 << seat for seat in view.out), view.deck_size
    table["invisible"] = order.index(options.invisible) if options.invisible else -1
    table["skipping"] = next((at for at, card in enumerate(order) if skips(card, options)), -1)
    table["picks_up_freely"] = options.pick_up_freely
    table["first_wild"] = sum(not is_wild(card, options) for card in RANKS)
    table["follows"], table["playable"] = _follows(options), _playable_on(view.to_beat, options)
    table["pile"], table["top"] = packed(view.pile, options), shedding.ANYTHING
    if ranks := "".join(map(rank, view.pile)):
        table["top"], table["run"] = (
            order.index(ranks[-1]),
            len(ranks) - len(ranks.rstrip(ranks[-1])),
        )
    table["hand"][: view.players] = [packed(cards, options) for cards in _hands_seen(view)]
    table["face_up"][: view.players] = [packed(cards, options) for cards in view.face_up]
    return tables


def _hands_seen(view: View) -> list[Cards]:
    return [view.hand if seat == view.seat else known for seat, known in enumerate(view.known)]


def what_is_hidden(view: View) -> Array:
    hands, players = _hands_seen(view), view.players
    seen = Counter(map(rank, chain(*hands, *view.face_up, view.pile, view.burnt)))
    copies = 4 * decks_for(players)
    unseen = [
        number
        for number, card in enumerate(by_worth(view.options))
        for _ in range(copies - seen[card])
    ]
    hiddens = np.zeros(1, searching.HIDDEN)
    hidden = hiddens[0]
    hidden["unseen"], hidden["rank"][: len(unseen)] = len(unseen), unseen
    hidden["in_hand"][:players] = [
        held - len(hands[seat]) for seat, held in enumerate(view.hand_counts)
    ]
    hidden["could_hold"][:players] = [
        -1 if ranks == RANKS else packed(ranks, view.options) for ranks in view.could_hold
    ]
    hidden["face_down"][:players] = view.face_down_counts
    hidden["depth"] = (
        1 if view.deck_size else searching.MOST_DEPTH
    )  # only the ending can be planned
    return hiddens
