"""Geoza's library. `copies.py` gives the shape of each JSON column."""

from django.db import models

from personas.models.library import LibraryItem


class GeozaItem(LibraryItem):
    class Meta(LibraryItem.Meta):
        # Backups and campaign files know these tables by this label.
        abstract, app_label = True, "personas"


class Skill(GeozaItem):
    rolls_on = models.JSONField(default=list)
    untrained = models.BooleanField(default=False)
    subject = models.CharField(max_length=10, blank=True)


class Aspect(GeozaItem):
    price = models.PositiveIntegerField(null=True)
    unfavorable = models.BooleanField(default=False)
    max_rank = models.PositiveIntegerField(default=5)
    myth_pool = models.IntegerField(default=0)
    raises_cap = models.BooleanField(default=False)
    takes_subject = models.BooleanField(default=False)


class HeritageTemplate(GeozaItem):
    price = models.PositiveIntegerField(default=0)
    ratings = models.JSONField(default=dict)
    caps = models.JSONField(default=dict)
    faith_object = models.CharField(max_length=60, blank=True)
    bodies = models.JSONField(default=list)
    traits = models.TextField(blank=True)
    grants = models.JSONField(default=list)
    recommends = models.JSONField(default=list)


class VocationalTemplate(GeozaItem):
    price = models.PositiveIntegerField(null=True)
    ratings = models.JSONField(default=dict)
    grants = models.JSONField(default=list)
