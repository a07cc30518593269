from django.urls import include, path

urlpatterns = [
    path("", include("rolls.urls")),
    path("", include("personas.urls")),
    path("", include("campaigns.urls")),
]

handler400 = "campaigns.views.site.bad_request"
handler404 = "campaigns.views.site.not_found"
handler500 = "campaigns.views.site.server_error"
