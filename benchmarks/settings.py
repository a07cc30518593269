"""The site's settings, with one more route: the signed-in empty view that is the unit of every ratio."""

from geoza_site.settings import *  # noqa: F403
from geoza_site.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.urls"
MIDDLEWARE.insert(
    MIDDLEWARE.index("django.middleware.security.SecurityMiddleware"), "benchmarks.urls.count_queries"
)
