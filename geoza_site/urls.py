from typing import Any

from django.urls import include, path

import campaigns.urls
import personas.urls
import rolls.transfer.urls
import rolls.urls

_routes: list[Any] = [
    *rolls.transfer.urls.urlpatterns,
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

handler400 = "campaigns.views.site.bad_request"
handler404 = "campaigns.views.site.not_found"
handler500 = "campaigns.views.site.server_error"
