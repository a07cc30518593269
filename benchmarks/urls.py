"""What the benchmarks add to the site."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path

from geoza_site.urls import urlpatterns as site_routes

Handler = Callable[[HttpRequest], HttpResponse]


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


def count_queries(get_response: Handler) -> Handler:
    def counting(request: HttpRequest) -> HttpResponse:
        queries = []

        def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            response = get_response(request)
        response["Queries"] = sum(
            sql.split(maxsplit=1)[0] not in ("BEGIN", "SAVEPOINT", "RELEASE") for sql in queries
        )
        return response

    return counting


# First, so that finding it costs the least and flatters no ratio.
urlpatterns = [path("empty", empty), *site_routes]
