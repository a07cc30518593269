from django.apps import AppConfig


class GeozaConfig(AppConfig):
    name = "games.geoza"

    def ready(self) -> None:
        from .game import GEOZA

        GEOZA.register()
