"""Geoza's library. `copies.py` gives the shape of each JSON column."""

from django.db import models

from personas.models.library import LibraryItem


class Skill(LibraryItem):
    rolls_on = models.JSONField(default=list)
    untrained = models.BooleanField(default=False)
    subject = models.CharField(max_length=10, blank=True)

    class Meta(LibraryItem.Meta):
        app_label = "personas"


class Aspect(LibraryItem):
    price = models.PositiveIntegerField(null=True)
    unfavorable = models.BooleanField(default=False)
    max_rank = models.PositiveIntegerField(default=5)
    myth_pool = models.IntegerField(default=0)
    raises_cap = models.BooleanField(default=False)
    takes_subject = models.BooleanField(default=False)

    class Meta(LibraryItem.Meta):
        app_label = "personas"


class HeritageTemplate(LibraryItem):
    price = models.PositiveIntegerField(default=0)
    ratings = models.JSONField(default=dict)
    caps = models.JSONField(default=dict)
    faith_object = models.CharField(max_length=60, blank=True)
    bodies = models.JSONField(default=list)
    traits = models.TextField(blank=True)
    grants = models.JSONField(default=list)
    recommends = models.JSONField(default=list)

    class Meta(LibraryItem.Meta):
        app_label = "personas"


class VocationalTemplate(LibraryItem):
    price = models.PositiveIntegerField(null=True)
    ratings = models.JSONField(default=dict)
    grants = models.JSONField(default=list)

    class Meta(LibraryItem.Meta):
        app_label = "personas"
