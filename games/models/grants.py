from django.db import models
from django.utils import timezone

from games.models.games import Game, Seat
from games.models.groups import Group


class Right(models.TextChoices):
    KEEPER = "keeper"  # change anything in the group
    WATCH = "watch"  # read the group
    JOIN = "join"  # watch one game, and claim a free seat in it
    RESULT = "result"  # read one game's result
    SEAT = "seat"  # bid and play for a seat, and see its cards
    CLAIM = "claim"  # has asked for a seat that is taken; worth nothing until approved
    PENCIL = "pencil"  # keep one game's score, taken while no keeper was there


class GrantQuerySet(models.QuerySet["Grant"]):
    def browsing(self) -> "GrantQuerySet":
        return self.filter(browses=True, group__seats_browse=True)


class Grant(models.Model):
    """A right that one phone holds. The phone's cookie is the key to all of its grants."""

    phone = models.CharField(max_length=64)  # a hash of the cookie
    right = models.CharField(max_length=16, choices=Right)
    group = models.ForeignKey(Group, models.CASCADE, related_name="grants")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="grants")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="grants")
    name = models.CharField(max_length=100, blank=True)  # of a keeper, or of whoever asks
    # A seat's phone may read the group's books, unless it sat down before they were on offer.
    browses = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = GrantQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["phone", "group", "game"], name="grant_by_phone")]

    def __str__(self) -> str:
        return f"{self.right} of {self.seat or self.game or self.group}"

    @property
    def number(self) -> int:
        """Shown on the phone that asks and on the keeper's, to tell two strangers apart."""
        return 10 + self.pk % 90
