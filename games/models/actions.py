from django.db import models
from django.utils import timezone

from games.models.games import Game
from games.models.groups import Group


class Action(models.Model):
    """A line of the log: who changed what, from what, when, and under which command id."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="actions", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="actions")
    command_id = models.CharField(max_length=64)
    verb = models.CharField(max_length=32)
    actor = models.CharField(max_length=100)
    text = models.TextField()  # shown to everyone, so it never names a hidden card
    steps = models.JSONField(default=list)  # what undo reverses; it may hold hidden cards
    undoable = models.BooleanField(default=False)  # still within undo's reach
    undone = models.BooleanField(default=False)
    told = models.BooleanField(default=False)  # announced on every phone at the table
    at = models.DateTimeField(default=timezone.now)

    change = ""  # not stored: the rows that it has just written or the cards played, for phones

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "command_id"], name="command_once")]

    def __str__(self) -> str:
        return f"{self.actor}: {self.text}"
