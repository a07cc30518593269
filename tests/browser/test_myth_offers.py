from playwright.sync_api import expect

from tests.support.geoza import ROLL_A


def test_every_myth_offer_is_whole_on_a_phone(visit, table):
    table.open_session()
    table.award(table.ilse, "myth", 2)
    table.roll(table.ana, table.ilse, **ROLL_A)
    page = visit(table.ana, table.url("table"))
    offers = page.get_by_role("button", name="Spend")
    expect(offers).to_have_count(5)
    for offer in offers.all():
        expect(offer).to_be_in_viewport(ratio=1)
