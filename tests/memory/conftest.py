import pytest

from tests.support.gieden import GiedenTable


@pytest.fixture
def gieden_table(db):
    return GiedenTable()
