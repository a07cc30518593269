from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "geoza_site"

    def ready(self) -> None:
        from .start_up import check_kinds, connect_packages

        connect_packages()
        check_kinds()
