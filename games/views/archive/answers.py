"""What a keeper has said on an import's preview, from its form or from its address."""

from dataclasses import dataclass

from django.http import QueryDict

from games.archive.history import Choices
from games.archive.previews import MOST_MATCHED, QUESTIONS
from games.archive.questions import read_choices
from games.archive.refusals import Unreadable
from games.archive.uploads import Chosen
from games.models import Group, Player
from games.names import fold

MOST_IN_ADDRESS = 30  # matches of names


@dataclass
class Answers:
    choices: Choices
    answered: dict[str, str]  # to the questions that have set answers
    typed: dict[str, str]
    chosen: Chosen
    replace: bool
    refusal: str  # of something typed, which `choices` then does without

    @property
    def roles(self) -> list[str]:
        return ["=".join(role) for role in self.choices.roles]

    def query(self, players: list[Player]) -> dict[str, str | list[str]]:
        """In the address, they outlast Back and a reload."""
        choices = self.choices
        query: dict[str, str | list[str]] = {
            **self.answered,
            **{"scoring": choices.scoring, "date": choices.date, "said": self.roles},
            "replace": "1" * self.replace,
        }
        spelled = {fold(player.label): player.pk for player in players}
        named = [(name, pk) for name, pk in self.chosen.items() if isinstance(name, str)]
        unusual = [(name, pk) for name, pk in named if spelled.get(fold(name)) != pk]
        for i, (name, pk) in enumerate(unusual[:MOST_IN_ADDRESS]):
            query |= {f"name-{i}": name, f"who-{i}": str(pk or "new")}
        return {key: value for key, value in query.items() if value}


def read_answers(posted: QueryDict, group: Group, players: list[Player]) -> Answers:
    def first(key: str) -> str:
        """A question stands above any other control for the same thing, and overrules it."""
        return next(filter(None, posted.getlist(key)), "")

    answered = {key: first(key) for key in QUESTIONS if first(key) in QUESTIONS[key]}
    typed = {"own": first("own"), "date": first("date")}
    said = answered | {"scoring": first("scoring")}
    earlier, changed = posted.getlist("said"), posted.getlist("column") + posted.getlist("row")
    attempts = [
        (
            said | {"scoring": typed["own"] or said["scoring"], "date": typed["date"]},
            earlier + changed,
        ),
        (said, earlier),
        (answered, []),
    ]
    refusal = ""
    for values, roles in attempts:
        try:
            choices = read_choices(values, filter(None, roles), group)
            break
        except Unreadable as error:
            refusal = refusal or str(error)
    if not refusal:
        typed["own"] = ""  # it is among the scorings now
    return Answers(choices, answered, typed, _chosen(posted, players), "replace" in posted, refusal)


def _chosen(posted: QueryDict, players: list[Player]) -> Chosen:
    answers: dict[str, int | None] = {"new": None, **{str(p.pk): p.pk for p in players}}
    # Another reading may put another name at an index, which is all that a script need give.
    said = {posted.get(f"name-{i}", i): posted.get(f"who-{i}", "") for i in range(MOST_MATCHED)}
    return {key: answers[answer] for key, answer in said.items() if answer in answers}
