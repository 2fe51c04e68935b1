"""The mixes of house rules under which properties are tested."""

from games.rules import oh_shit
from tests.tables import every_mix

# Options and a named trump. Only must-trump and lead-trump could mistake a hand with no trump.
TRICK_RULES = [
    *((options, "") for options in every_mix(oh_shit.Options)),
    (oh_shit.Options(), "N"),
    (oh_shit.Options(must_trump=True, hook=True, lead_trump=True), "N"),
    (oh_shit.Options(must_trump=True), "D"),
]


def label(part):
    return part or "turned" if isinstance(part, str) else "+".join(part.names) or "plain"
