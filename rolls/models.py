from django.db import models

from campaigns.models import Entry
from personas.models import Persona


class Roll(models.Model):
    """Marks a log entry as a persona's roll, or a free pool. The entry holds its faces and outcome."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    persona = models.ForeignKey(Persona, models.RESTRICT, null=True, related_name="rolls")

    def __str__(self) -> str:
        return str(self.entry)
