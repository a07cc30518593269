"""No page or dialog that links lead to makes more than twelve queries, and no link is broken."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.games import GAMES
from tests.support.crawling import MOST_QUERIES
from tests.support.touring import html_of, sample_tour


@pytest.mark.parametrize("game", GAMES)
def test_every_page_keeps_to_the_limit(db, worker, game):
    counts = {}
    for person, _, place in sample_tour(game):
        with CaptureQueriesContext(connection) as queries:
            html_of(person, place.path)
        count = sum(not each["sql"].startswith(("SAVEPOINT", "RELEASE")) for each in queries)
        counts[place.kind] = max(count, counts.get(place.kind, 0))
    assert {kind: count for kind, count in counts.items() if count > MOST_QUERIES} == {}
    assert {"table", "history", "award"} <= set(counts)
