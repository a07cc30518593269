"""The site's settings, with one more route: the signed-in empty view that is the unit of every ratio."""

from geoza_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
