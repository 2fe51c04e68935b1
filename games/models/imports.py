from django.db import models
from django.utils import timezone

from games.models.groups import Group


class Import(models.Model):
    """The games that one file brought, so that they can be published and undone together."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
