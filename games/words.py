"""Small turns of phrase."""

_NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 <= number % 100 <= 20 else number % 10, "th")
    return f"{number}{ending}"


def sentence(reason: str) -> str:
    """One of the rules' reasons, fit to stand alone."""
    return f"{reason[:1].upper()}{reason[1:]}.".replace("'", "’")
