import secrets
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from games.names import LONGEST_NAME, numbered


def new_secret() -> str:
    """128 bits: unguessable, and still a small QR code."""
    return secrets.token_urlsafe(16)


class Group(models.Model):
    """A circle of friends, with its own players, games and record books."""

    UNNAMED = "Our table"  # until an export brings its name

    name = models.CharField(max_length=LONGEST_NAME)
    time_zone = models.CharField(max_length=64, default="UTC")
    # The last set-up's choices, offered again: {kind: {"sizes", "scoring", "options"}}.
    house_rules = models.JSONField(default=dict)
    keeper_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    watch_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    seats_browse = models.BooleanField(default=True)  # see Grant.browses
    created_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(null=True)
    evening = models.DateTimeField(null=True)  # when the latest evening began
    # Rises when something changes that every game of the group shows: a name, a record.
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """Tells it from a group that had the same id in another database."""
        return f"{self.pk}-{self.created_at.timestamp():.0f}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class PlayerQuerySet(models.QuerySet["Player"]):
    def shown(self) -> "PlayerQuerySet":
        return self.filter(hidden=False)


class Player(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)
    number = models.PositiveSmallIntegerField(default=1)  # the second Paul is "Paul (2)"
    played_at = models.DateTimeField(null=True)
    batch = models.ForeignKey("Import", models.SET_NULL, null=True, related_name="players")
    retired = models.BooleanField(default=False)  # in the books, but not offered for a game
    hidden = models.BooleanField(default=False)  # until the import that brings them is published

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return numbered(self.name, self.number)
