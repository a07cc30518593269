from typing import Any

from django.urls import include, path

import campaigns.urls
import history.urls
import journal.urls
import personas.urls
import printing.urls
import rolls.urls
import transfer.urls
from campaigns.urls import CAMPAIGN
from games.game import INSTALLED

from . import error_pages
from .demo import add_demo

_routes: list[Any] = [
    path("healthz", error_pages.health, name="health"),
    path("demo/", add_demo, name="add-demo"),
    *(path(f"{CAMPAIGN}{game.key}/", include(game.routes), {"game": game.key}) for game in INSTALLED),
    *transfer.urls.urlpatterns,
    *printing.urls.urlpatterns,
    *history.urls.urlpatterns,
    *rolls.urls.urlpatterns,
    *journal.urls.urlpatterns,
    *personas.urls.urlpatterns,
    *campaigns.urls.urlpatterns,
]
_of_a_campaign = [route for route in _routes if str(route.pattern).startswith(CAMPAIGN)]

urlpatterns = [
    *_routes,
    # The same pages again, as a guide sees them from another's seat.
    path("as/<int:as_seat>/", include((_of_a_campaign, "as"))),
]

handler400 = error_pages.bad_request
handler404 = error_pages.not_found
handler500 = error_pages.server_error
