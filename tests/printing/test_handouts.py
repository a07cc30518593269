import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Pdf, PrintJob
from printing import handouts
from printing.queue import make_pdf
from tests.support.journal import edit, take_back, tell, write
from tests.support.paper import made, opened, ordered, pages_of, publish, text_in
from tests.support.people import text_of
from tests.support.scene import picture
from tests.transfer.files import jpeg, upload

SECRETS = """It turns %% zyxcomment %% by <!-- zyxhtml --> night,
for [[zyxheir|a beggar]] and [him](zyxheir.md).

> [!secret] zyxuntold

> [!secret] zyxilse

> [!secret] zyxtable %% zyxinside %%"""
LONG = "We walked on. " * 1500


def secrets_on(page):
    return set(re.findall(r"zyx([a-z]+)", page))


def printed(person, note, **options):
    response = person.get(note.url("note-print"), **options)
    assert response.status_code == 200
    return response.text


def mill(table, readers="shared"):
    write(table.guide, "zyxheir", "guides")
    note = write(table.guide, "The mill", readers, SECRETS, place="zyxheir", facts="Age: 40 %% zyxfact %%")
    if readers != "private":
        tell(table.guide, note, "zyxilse", table.ilse)
        tell(table.guide, note, "zyxtable")
    return note


def finish_job(person, path):
    response = person.client.get(path, follow=True)
    assert "Waiting its turn" in text_of(response)
    job = PrintJob.objects.latest("pk")
    make_pdf(job.pk)
    return person.seat.campaign.url("print-job-pdf", job.pk)


@pytest.mark.parametrize("readers", ["shared", "guides"])
def test_a_guides_handout_holds_what_the_table_knows_unless_they_ask_for_more(table, readers):
    note = mill(table, readers)
    page = printed(table.guide, note)
    assert "for a beggar and him" in text_of(page)
    assert secrets_on(page) == {"table"}
    assert secrets_on(printed(table.guide, note, reader=table.bran.pk)) == {"table"}
    assert secrets_on(printed(table.guide, note, reader=table.ilse.pk)) == {"table", "ilse"}
    whole = printed(table.guide, note, reader="whole")
    assert secrets_on(whole) == {"comment", "html", "untold", "ilse", "table", "inside", "fact", "heir"}
    assert whole.count(">Secret<") == 3
    assert table.guide.get(note.url("note-print"), reader="nobody").status_code == 404


def test_a_guides_private_page_keeps_its_secrets_too(table):
    assert secrets_on(printed(table.guide, mill(table, "private"))) == set()


def test_a_player_prints_what_they_may_read_whatever_they_ask_for(table):
    note = mill(table)
    assert secrets_on(printed(table.ana, note)) == {"table", "ilse"}
    for reader in ("whole", table.ilse.pk):
        assert secrets_on(printed(table.ben, note, reader=reader)) == {"table"}
    hidden = write(table.guide, "Plans", "guides")
    for route in ("note-pdf", "note-print", "note-print-options"):
        assert table.ben.get(hidden.url(route)).status_code == 404


def test_a_handout_draws_all_of_a_page_and_only_the_pictures_that_it_may_show(table, worker):
    shown, secret = (
        table.guide.do(table.url("add-picture"), upload=it).text for it in (picture(), upload(jpeg()))
    )
    write(table.guide, "Saltmarsh", kind="place")
    text = (
        f"See [[Saltmarsh|the town]].\n\n{shown}\n\n> [!tip] Knock\n\n- [x] Pay\n\n"
        "|Ale|2|\n|-|-|\n|Bed|5|\n\n"
        f"![](file:///nowhere.png) ![[0123456789abcdef.jpg|Lost]]\n\n> [!secret] {secret}"
    )
    note = write(
        table.guide, "The inn", text=text, place="Saltmarsh", facts="Beds: 4", picture=upload(jpeg((60, 20)))
    )
    pdf = opened(table.guide.get(note.url("note-pdf"), paper="letter"))
    (page,) = pages_of(pdf)
    assert all(words in page for words in ("The inn", "See the town.", "Knock", "Pay", "Bed 5", "Lost"))
    assert (pdf.pages[0].mediabox.width, len(pdf.pages[0].images)) == (612, 2)
    assert not pdf.pages[0].annotations
    assert len(opened(table.guide.get(note.url("note-pdf"), reader="whole")).pages[0].images) == 3
    assert not opened(table.guide.get(note.url("note-pdf"), **{"with": ""})).pages[0].images
    assert secret[3:19] not in printed(table.guide, note)


def test_no_kept_copy_outlives_a_secret(table, worker):
    note = write(table.guide, "The mill", text="It turns.\n\n> [!secret] zyxdoor")
    learning = tell(table.guide, note, "zyxdoor", table.ilse)
    assert "zyxdoor" in text_in(table.ana.get(note.url("note-pdf")))
    assert "zyxdoor" not in text_in(table.ben.get(note.url("note-pdf")))
    take_back(table.guide, learning)
    assert "zyxdoor" not in text_in(table.ana.get(note.url("note-pdf")))


@pytest.mark.slow
def test_a_long_page_is_a_job_that_is_made_again_once_a_secret_is_taken_back(table):
    note = write(table.guide, "The road", text=f"{LONG}\n\n> [!secret] zyxdoor")
    learning = tell(table.guide, note, "zyxdoor", table.ilse)
    path = finish_job(table.ana, note.url("note-pdf"))
    assert "zyxdoor" in text_in(table.ana.client.get(note.url("note-pdf"), follow=True))
    assert table.ben.get(path).status_code == 404
    take_back(table.guide, learning)
    path = finish_job(table.ana, path)
    assert "zyxdoor" not in text_in(table.ana.get(path))
    assert Pdf.objects.count() == 1
    edit(table.guide, note, readers="guides")
    assert table.ana.get(path).status_code == 404


def test_a_borrowed_seat_prints_a_long_page_from_the_browser(table):
    note = write(table.guide, "The road", text=LONG)
    response = table.guide.client.get(f"/as/{table.ana.seat.pk}{note.url('note-pdf')}", follow=True)
    assert "We walked on." in response.text
    assert not PrintJob.objects.exists()


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MOST_PICTURES", "shows 2 pictures"),
        ("MOST_MEGABYTES", "MB of pictures"),
        ("MOST_PAGES", "about 1 page"),
    ],
)
def test_too_much_for_a_pdf_is_refused_and_left_to_the_browser(table, monkeypatch, limit, words):
    shown = table.guide.do(table.url("add-picture"), upload=picture()).text
    note = write(table.guide, "Gallery", text=shown * 2)
    monkeypatch.setattr(handouts, limit, 0)
    refusal = table.ana.get(note.url("note-pdf"))
    assert refusal.status_code == 422
    assert words in text_of(refusal)
    first, _ = re.findall('<img src="([^"]+)', printed(table.ana, note))
    assert table.ana.get(first).status_code == 200


def people_and_places(table):
    write(table.guide, "Old Meg", kind="person", aliases="the witch", text="%% zyxaside %%She keeps bees.")
    write(table.guide, "Saltmarsh", kind="place", text="> [!secret] zyxsunk")
    write(table.guide, "Nobody's friend", kind="person")
    write(table.guide, "The bell", kind="item")
    write(table.guide, "zyxheir", "guides", kind="person")
    write(table.guide, "Ferryman", "guides", kind="person", text="zyxspy")
    write(table.ana, "Reeds", "private", kind="place", text="zyxdiary")
    walk = "We walked on. " * 300
    publish(table.campaign, 1, f"Old Meg met Old Meg.\n\n{walk}\n\nAt [[Saltmarsh|the town]], the bell rang.")
    publish(table.campaign, 2, "The Ferryman hid [[zyxheir|a beggar]] in the Reeds, said the witch.")


def test_the_chronicles_index_gives_each_page_once(table, worker):
    people_and_places(table)
    pages = pages_of(opened(made(table.guide, "chronicle")))
    where = {
        words: at for at, page in enumerate(pages, 1) for words in ("met", "town", "witch") if words in page
    }
    assert where["met"] < where["town"] < where["witch"]
    assert re.search(rf"Old Meg ?{where['met']} ?, {where['witch']} She keeps bees", pages[-1])
    assert re.search(rf"Saltmarsh ?{where['town']}\b", pages[-1])
    assert re.search(rf"Index[ .]+{len(pages)}\b", pages[1])


def test_the_index_is_the_tables_whoever_prints_it_and_a_browser_gives_sessions(table):
    people_and_places(table)
    for person in (table.guide, table.ana):
        page = person.get(table.url("printable", "chronicle")).text
        assert "zyx" not in page
        assert "hid a beggar in" in text_of(page)
        index = text_of(page.split('id="index">')[1])
        assert (
            index == "Index The numbers are sessions. People Old Meg 1 , 2 She keeps bees. Places Saltmarsh 1"
        )


@pytest.mark.slow
def test_a_kept_chronicle_is_made_again_once_a_page_in_its_index_is_hidden(table):
    meg = write(table.guide, "Old Meg", kind="person", text="She keeps bees.")
    publish(table.campaign, 1, "Old Meg waved.")
    job = ordered(table.ana, "chronicle")
    make_pdf(job.pk)
    path = table.url("print-job-pdf", job.pk)
    assert "bees" in text_in(table.ana.get(path))
    edit(table.guide, meg, readers="guides")
    assert "bees" not in text_in(table.ana.get(finish_job(table.ana, path)))


def test_the_chronicles_queries_do_not_grow_with_its_index(table):
    counts = set()
    for number in (1, 2, 3):
        write(table.guide, f"Meg{number}", kind="person")
        publish(table.campaign, number, f"Meg{number} waved.")
        with CaptureQueriesContext(connection) as queries:
            assert "Index" in table.ana.read(table.url("printable", "chronicle"))
        counts.add(len(queries))
    assert len(counts) == 1
