"""The two ways in which a file is turned down."""


class Unreadable(ValueError):
    """One sentence that names the cause and the place."""


class Ambiguous(Unreadable):
    """The file can be read in several ways, and only its owner knows which is meant."""

    def __init__(self, doubt: str, setting: str, answers: dict[str, str]) -> None:
        self.doubt = doubt
        self.setting = setting  # a field of Choices, and a flag of import_games
        self.answers = answers  # each value of the setting, and what it means
        flags = " or ".join(f"--{setting} {answer}" for answer in answers)
        super().__init__(f"{doubt}: say which with {flags}.")

    def copy(self) -> "Ambiguous":
        """One that can be kept: it has no traceback to hold the whole file in memory."""
        return Ambiguous(self.doubt, self.setting, self.answers)


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
