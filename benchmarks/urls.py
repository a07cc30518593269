from django.http import HttpRequest, HttpResponse
from django.urls import path

from geoza_site.urls import urlpatterns as site_routes


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


# First, so that finding it costs the least and flatters no ratio.
urlpatterns = [path("empty", empty), *site_routes]
