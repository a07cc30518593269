from typing import Any

from django.urls import include, path

import campaigns.urls
import history.urls
import personas.urls
import printing.urls
import rolls.urls
import transfer.urls

from .demo.views import add_demo

_routes: list[Any] = [
    path("demo/", add_demo, name="add-demo"),
    *transfer.urls.urlpatterns,
    *printing.urls.urlpatterns,
    *history.urls.urlpatterns,
    *rolls.urls.urlpatterns,
    *personas.urls.urlpatterns,
    *campaigns.urls.urlpatterns,
]
_of_a_campaign = [route for route in _routes if str(route.pattern).startswith(campaigns.urls.CAMPAIGN)]

urlpatterns = [
    *_routes,
    # The same pages again, as a guide sees them from another's seat.
    path("as/<int:as_seat>/", include((_of_a_campaign, "as"))),
]

handler400 = "geoza_site.error_pages.bad_request"
handler404 = "geoza_site.error_pages.not_found"
handler500 = "geoza_site.error_pages.server_error"
