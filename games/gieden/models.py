"""Gieden's library."""

from django.db import models

from personas.models.library import LibraryItem


class GiedenSkill(LibraryItem):
    group = models.CharField(max_length=10)
    stat = models.CharField(max_length=20)

    class Meta(LibraryItem.Meta):
        app_label = "personas"


class Advantage(LibraryItem):
    major = models.BooleanField(default=False)
    disadvantage = models.BooleanField(default=False)

    class Meta(LibraryItem.Meta):
        app_label = "personas"
