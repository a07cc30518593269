from django.db import models

from campaigns.models import Entry
from personas.models import Persona


class Roll(models.Model):
    """Marks a log entry as a persona's roll. The entry holds its inputs, faces and outcome."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    persona = models.ForeignKey(Persona, models.RESTRICT, related_name="rolls")

    def __str__(self) -> str:
        return str(self.entry)
