from django.apps import AppConfig


class GiedenConfig(AppConfig):
    name = "games.gieden"

    def ready(self) -> None:
        from .game import GIEDEN

        GIEDEN.register()
