"""The mixes of house rules under which properties are tested."""

from itertools import combinations

from games.rules import oh_shit, shithead


def every_mix(options, names):
    mixes = (mix for size in range(len(names) + 1) for mix in combinations(names, size))
    return [options.from_names(mix) for mix in mixes if not options.clash(mix)]


def every_pair(options):
    """A few mixes, among which any two options that can meet do so, and each is also off."""
    mixes, met = [options()], set()
    allowed = every_mix(options, options.offered())
    pairs = {mix: set(combinations(mix.names, 2)) for mix in allowed}
    while True:
        best = max(pairs, key=lambda mix: len(pairs[mix] - met))
        if pairs[best] <= met:
            return mixes
        mixes.append(best)
        met |= pairs[best]


# Options and a named trump. Only must-trump and lead-trump could mistake a hand with no trump.
TRICK_RULES = [
    *((mix, "") for mix in every_mix(oh_shit.Options, ["must-trump", "hook", "lead-trump"])),
    (oh_shit.Options(), "N"),
    (oh_shit.Options(must_trump=True, hook=True, lead_trump=True), "N"),
    (oh_shit.Options(must_trump=True), "D"),
]
# Each option alone, and then in company.
PILE_RULES = [
    *(shithead.Options.from_names([name]) for name in shithead.Options.offered()),
    *every_pair(shithead.Options),
]


def label(part):
    return part or "turned" if isinstance(part, str) else "+".join(part.names) or "plain"
