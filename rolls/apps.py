from django.apps import AppConfig


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        from campaigns.cards import take_offers_from

        from .offers import TableOffers

        take_offers_from(TableOffers())
