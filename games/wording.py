"""Counts, lists and names in a sentence."""

import re

YOU = "You"  # whoever plays the computer without giving a name
_NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def apart(name: str) -> str:
    """A name that runs right to left would take the names and figures beside it along."""
    turns = _RIGHT_TO_LEFT.search(name) and "\u2068" not in name
    return f"\u2068{name}\u2069" if turns else name


def listed(names: list[str]) -> str:
    """Ann, Bo and Cy."""
    names = [apart(name) for name in names]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 <= number % 100 <= 20 else number % 10, "th")
    return f"{number}{ending}"


def sentence(reason: str) -> str:
    """One of the rules' reasons, fit to stand alone."""
    return f"{reason[:1].upper()}{reason[1:]}.".replace("'", "’")


def does(name: str, deed: str) -> str:
    """Bo takes the trick, but you take it."""
    return subject([name], deed)


def subject(names: list[str], deed: str) -> str:
    """Ann wins; Ann and Bo win. `deed` begins with its verb, as it is said of one person."""
    return f"{listed(names)} {deed if len(names) == 1 and names != [YOU] else plural(deed)}"


def plural(deed: str) -> str:
    verb, space, rest = deed.partition(" ")
    return {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s")) + space + rest


def whose(name: str) -> str:
    return "Your" if name == YOU else f"{apart(name)}’s"
