from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.driving import flaws
from tests.support.geoza import GeozaTable
from toolkit.text import digest_of


def test_an_overwritten_note_is_brought_back_from_history(transactional_db, visit):
    table, story = GeozaTable(), "She is the heir to the salt mines. " * 12 + "Nobody knows."
    texts = ["", story, story.replace("Nobody", "Only Bran"), "v"]
    for before, text in pairwise(texts):
        table.ana.do(
            table.ilse.url("notes"), field="private_notes", text=text, opened_digest=digest_of(before)
        )
    page = visit(table.ana, table.ilse.url("history"))
    page.get_by_text("Private notes: removed").first.click()
    assert flaws(page) == []
    page.get_by_role("button", name="Bring back the earlier text").first.click()
    page.get_by_role("button", name="Bring it back").click()
    expect(page.get_by_role("textbox", name="Private notes")).to_have_value(texts[2])
