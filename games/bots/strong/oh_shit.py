"""Strong Oh Shit!: guess many deals that fit what was seen, and play each move out on them all."""

import math
from functools import cache, lru_cache
from random import Random

import numpy as np

from games.bots.advice import GameSoFar, Hint
from games.bots.kernels import (
    bidding,
    guessing,
    habits,
    judgement,
    machine,
    pondering,
    tricks,
    weighing,
)
from games.bots.kernels.machine import Array
from games.bots.strong.racing import race
from games.rules.cards import DECK, NO_TRUMP, RANKS, SUITS, Card, Cards, height, of_suit, suit
from games.rules.oh_shit import View, beats, legal_bids, winning_card
from games.rules.scoring import DEFAULT_SCORING, score

HABITS = habits.load()
HABITS_BY_LAYOUT = {0: HABITS, tricks.WITHOUT_TRUMP: habits.load(tricks.WITHOUT_TRUMP)}
JUDGEMENT_BY_LAYOUT = {layout: judgement.load(layout) for layout in HABITS_BY_LAYOUT}

EFFORT = 100_000  # cards played out by habit, to find the finalists
FINALISTS = 4
CARE = 25_000  # moves made by judgement in a round, with seven cards
ROUNDS = 6  # at most
TRUST = 0.75  # in the others' bids, with seven cards; a bid on fewer says more
# Under plus-one, making a bid counts for this much. Safer bids were measured to cost nothing.
LEAST_STAKE = 5
LATE = 3  # with no more tricks than this to come after the hand, it plays to win the game
HAND_WHEN_LATE = 0.03  # what the hand's own points then still count for


def advise(view: View, rng: Random, standing: GameSoFar) -> Hint:
    # A group's own numbers may pay more for a trick too many than for the bid.
    points = _points(standing.scoring, view.size)
    exact_pays = all(points[bid, bid] > points[bid, bid + 1] for bid in range(view.size))
    if view.bidding:
        bids = legal_bids(view)
        ranked, chances = _rank(view, list(bids), rng, standing)
        if exact_pays and _holds_top_trump(view):
            ranked.sort(key=lambda bid: bid == 0)
        return Hint(f"bid {ranked[0]}", {bid: chances[bid] for bid in bids})
    cards = {bits(view.trump)[card]: card for card in _worth_trying(view, exact_pays)}
    ranked = _rank(view, list(cards), rng, standing)[0] if len(cards) > 1 else list(cards)
    return Hint(cards[ranked[0]])


def _holds_top_trump(view: View) -> bool:
    return ("K" if view.turned == "A" + view.trump else "A") + view.trump in view.hand


def _worth_trying(view: View, exact_pays: bool) -> Cards:
    """The legal cards, less those that no sampling should be allowed to choose."""
    assert view.seat is not None
    cards, trick = view.legal, view.trick.cards
    need = (view.bids[view.seat] or 0) - view.tricks[view.seat]
    if exact_pays and need == 0 and len(trick) == view.players - 1:
        best = trick[winning_card(trick, view.trump)]
        cards = tuple(card for card in cards if not beats(card, best, view.trump)) or cards
    if need == len(view.hand) and not trick:
        lesser_trumps = of_suit(cards, view.trump)[:-1]
        cards = tuple(card for card in cards if card not in lesser_trumps)
    # Of two cards with nothing left to play between them, one will do.
    gone = {view.turned, *view.played} - set(trick)

    def next_above(card: Card) -> Card | None:
        above = (rank + suit(card) for rank in RANKS[height(card) + 1 :])
        return next((other for other in above if other not in gone), None)

    return tuple(card for card in cards if next_above(card) not in cards)


def _rank(
    view: View, moves: list[int], rng: Random, standing: GameSoFar
) -> tuple[list[int], dict[int, float]]:
    """The most promising moves, best first, and each move's chance of making the bid."""
    points, worth = _points(standing.scoring, view.size), worth_of_cards(view)
    known = opening_table(view), what_was_seen(view), _aim(view, standing), points
    tables, sums = np.zeros(2 * len(moves) + 1, tricks.TABLE), np.zeros((52, 3))
    dice, usual = machine.dice(rng.getrandbits(64)), HABITS_BY_LAYOUT[layout(view.trump)]
    chances: dict[int, float] = {}
    if len(moves) > FINALISTS:
        deals = EFFORT // (len(moves) * sum(view.held) + 2 * view.players * view.size)
        weighing.weigh(*known, np.array(moves), deals, worth, usual, dice, tables, sums)
        chances = {move: float(sums[move, 2] / sums[move, 0]) for move in moves}
        moves = sorted(moves, key=lambda move: -sums[move, 1])[:FINALISTS]
    weights, merits = JUDGEMENT_BY_LAYOUT[layout(view.trump)], np.zeros(52, np.int64)

    def try_out(moves: Array) -> Array:
        # A turn costs more where there are more cards to choose from.
        turns = len(moves) * (sum(view.held) + view.bids.count(None)) + view.players * view.size
        deals = max(CARE * 16 // (turns * (view.size + 9)), 1)
        results = np.empty((deals, len(moves), 3))
        pondering.ponder(*known, moves, worth, weights, dice, tables, merits, results)
        return results

    ranked, closer_chances = race(moves, try_out, ROUNDS)
    return ranked, chances | closer_chances


def layout(trump: str) -> int:
    return tricks.WITHOUT_TRUMP if trump == NO_TRUMP else 0


@cache
def bits(trump: str) -> dict[Card, int]:
    """Each card's place in the kernels' masks."""
    if trump == NO_TRUMP:
        return {card: 4 * height(card) + SUITS.index(suit(card)) for card in DECK}
    sides = SUITS.replace(trump, "")
    return {
        card: tricks.FIRST_TRUMP + height(card)
        if suit(card) == trump
        else 3 * height(card) + sides.index(suit(card))
        for card in DECK
    }


def worth_of_cards(view: View) -> Array:
    return _worth(view.players, view.size, *_trump_rules(view), layout(view.trump))


def _trump_rules(view: View) -> tuple[bool, bool]:
    """Whether a seat must trump, and whether any card may be led from the start."""
    if view.trump == NO_TRUMP:
        return False, True
    return view.options.must_trump, view.options.lead_trump


@cache
def _worth(players: int, size: int, must_trump: bool, lead_trump: bool, layout: int) -> Array:
    usual = HABITS_BY_LAYOUT[layout]
    return bidding.card_worth(players, size, must_trump, lead_trump, usual, layout)


@lru_cache(maxsize=256)  # bounded, since any group can make up scorings
def _points(scoring: str, size: int) -> Array:
    counts = range(size + 1)
    return np.array([[score(bid, won, scoring) for won in counts] for bid in counts])


def opening_table(view: View) -> Array:
    """The table before the first card, with the bids so far and no hands."""
    tables = np.zeros(1, tricks.TABLE)
    table = tables[0]
    must_trump, lead_trump = _trump_rules(view)
    table["players"], table["left"], table["layout"] = view.players, view.size, layout(view.trump)
    table["turn"], table["behind"] = (view.dealer + 1) % view.players, view.players - 1
    table["leadable"] = tricks.ALL if lead_trump else tricks.SIDE
    table["forced"] = tricks.TRUMPS if must_trump else 0
    table["to_bid"], table["hook"] = view.bids.count(None), view.options.hook
    table["wanted"] = sum(bid or 0 for bid in view.bids)
    table["gone"] = 1 << bits(view.trump)[view.turned] if view.turned else 0
    table["need"][: view.players] = [bid or 0 for bid in view.bids]
    hungry = sum(1 << seat for seat, bid in enumerate(view.bids) if bid)
    table["hungry"] = table["hungry_at_lead"] = hungry
    return tables


def what_was_seen(view: View) -> Array:
    assert view.seat is not None
    bit, players, played = bits(view.trump), view.players, view.played
    known = {view.turned, *view.hand, *played}
    unseen = [bit[card] for card in DECK if card not in known]
    holders = [
        seat for seat, held in enumerate(view.held) if seat != view.seat for _ in range(held)
    ]
    seens = np.zeros(1, guessing.SEEN)
    seen = seens[0]
    seen["seat"], seen["hook"] = view.seat, view.options.hook
    seen["plays"], seen["history"][: len(played)] = len(played), [bit[card] for card in played]
    seen["unseen"], seen["card"][: len(unseen)] = len(unseen), unseen
    seen["in_play"], seen["holder"] = len(holders), (holders + [guessing.STOCK] * 52)[:52]
    seen["shown"][:players], seen["barred"][:players] = _shown_and_barred(view)
    seen["trust"] = TRUST * math.sqrt(7 / view.size)
    seen["bid"], excess = -1, 0.0
    for order in range(players):
        seat = (view.dealer + 1 + order) % players
        if (bid := view.bids[seat]) is not None:
            seen["bid"][seat], seen["excess"][seat], seen["bids_made"] = bid, excess, order + 1
            excess += bid - view.size / players
    return seens


def _shown_and_barred(view: View) -> tuple[list[int], list[int]]:
    """By seat: the cards that it is known to have been dealt, and those that it can't hold."""
    assert view.seat is not None
    bit = bits(view.trump)
    shown, barred = [0] * view.players, [0] * view.players
    shown[view.seat] = sum(1 << bit[card] for card in view.hand)
    must_trump, broken = _trump_rules(view)
    for trick in (*view.past, view.trick):
        for seat, card in trick.plays:
            shown[seat] |= 1 << bit[card]
            trumped = suit(card) == view.trump
            if seat == trick.seats[0] and trumped and not broken:
                barred[seat] |= tricks.SIDE
            if suit(card) != suit(trick.cards[0]):
                barred[seat] |= int(tricks.SUIT_OF[layout(view.trump) + bit[trick.cards[0]]])
                if must_trump and not trumped:
                    barred[seat] |= tricks.TRUMPS
            broken = broken or trumped
    return shown, barred


def _aim(view: View, standing: GameSoFar) -> Array:
    """Early on, the hand's points. At the end, the lead over the best rival."""
    aims = np.zeros(1, weighing.AIM)
    aim = aims[0]
    points = _points(standing.scoring, 1)
    stake = int(max(points[1, 1] - points[1, 0], points[0, 0] - points[0, 1], 1))
    to_come, hand = len(standing.sizes_to_come), 1.0
    aim["swing"] = 0.1 + 1.3 * stake * math.sqrt(to_come)
    if len(standing.totals) == view.players and sum(standing.sizes_to_come) <= LATE:
        aim["total"][: view.players], aim["win"] = standing.totals, 1
        hand = HAND_WHEN_LATE
    aim["points"] = hand / stake
    if standing.scoring == DEFAULT_SCORING:
        aim["exact"] = hand * (LEAST_STAKE / stake - 1)
    return aims
