"""Which rows are a campaign's: those that a chain of required relations leads to it from."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model, QuerySet

from .models import Campaign


@cache
def _paths() -> dict[type[Model], str]:
    """Each model's shortest lookup of its campaign's id. It comes after the model that it hangs from."""
    paths: dict[type[Model], str] = {Campaign: "pk"}
    parents: list[type[Model]] = [Campaign]
    for parent in parents:
        for model in apps.get_models(include_auto_created=True):
            for field in model._meta.concrete_fields:
                is_link = isinstance(field, ForeignKey) and not field.null and field.related_model is parent
                if is_link and model not in paths:
                    paths[model] = f"{field.name}__{paths[parent]}"
                    parents.append(model)
    return paths


def tables_of_a_campaign() -> list[type[Model]]:
    return list(_paths())


def rows_of(model: type[Model], campaign: Campaign) -> QuerySet[Any]:
    return model._base_manager.filter(**{_paths()[model]: campaign.pk})
