from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Pdf, PrintJob
from printing import heartbeat, pdf_cache, queue
from printing.documents import asset_paths
from printing.renderer import render_pdf
from tests.geoza_site.running import eventually
from tests.support.geoza import GeozaTable
from tests.support.paper import made, ordered, text_in
from toolkit import jobs


@pytest.fixture
def job(table):
    table.playing(table.ana, "Ilse")
    return ordered(table.ana, "party")


def fall_silent(**changes):
    PrintJob.objects.update(heard_at=timezone.now() - 2 * queue.SILENCE, **changes)


def test_asking_again_or_reloading_finds_the_same_job(table, job):
    assert ordered(table.ana, "party") == job
    assert "Waiting its turn" in table.ana.read(table.url("print"))
    assert table.ana.get(table.url("print-job-pdf", job.pk))["Location"] == table.url("print-job", job.pk)
    PrintJob.objects.update(state="running", pages_set=3)
    assert "3 pages set so far" in table.ana.read(table.url("print-job", job.pk))


@pytest.mark.parametrize(("state", "why"), [("running", "stopped before"), ("waiting", "never answered")])
@pytest.mark.slow
def test_a_silent_job_is_tried_again_and_then_says_that_it_failed(
    table, job, state, why, monkeypatch, django_capture_on_commit_callbacks
):
    woken, path = [], table.url("print-job", job.pk)
    monkeypatch.setattr(jobs, "start_long", lambda task, job_id: woken.append(job_id))
    with django_capture_on_commit_callbacks(execute=True):
        fall_silent(state=state)
        assert "Trying again" in table.ana.read(path)
        assert "Trying again" in table.ana.read(path)
        fall_silent(state=state)
        failed = table.ana.get(path).text
    assert woken == [job.pk]
    assert why in failed
    assert "hx-trigger" not in failed
    assert "Dodge" in table.ana.client.get(job.printable_path).text
    assert "Ilse" in text_in(made(table.ana, "party"))


@pytest.mark.parametrize(
    ("render", "why"), [(lambda *_: None, "lacks Pango"), (lambda *_: 1 / 0, "not be drawn")]
)
def test_a_job_that_cannot_be_drawn_says_so_at_once(table, job, monkeypatch, render, why):
    monkeypatch.setattr(queue, "render_pdf", render)
    queue.make_pdf(job.pk)
    assert why in table.ana.read(table.url("print-job", job.pk))


def test_a_message_that_comes_twice_draws_once(job, monkeypatch):
    drawn = []
    monkeypatch.setattr(queue, "render_pdf", lambda *args: drawn.append(args) or b"%PDF")
    queue.make_pdf(job.pk)
    queue.make_pdf(job.pk)
    assert len(drawn) == 1


def test_nobody_fills_the_queue(table, job):
    for option in ("", "private"):
        ordered(table.ana, "party", **{"with": option})
    assert "Let one finish" in table.ana.refused(table.url("document", "party"), paper="letter")


def test_a_guide_who_steps_down_loses_the_guides_pdfs(table):
    table.guide.do(table.url("new-npc"), name="Zyxxo", count=1)
    path = table.url("print-job-pdf", ordered(table.guide, "npcs", **{"with": "hidden"}).pk)
    assert table.guide.get(path).status_code == 302
    table.guide.do(table.url("hand-campaign-over", table.ben.seat.pk))
    assert [each.get(path).status_code for each in (table.guide, table.ben)] == [404, 404]


def test_old_and_surplus_pdfs_are_pruned(table, job):
    Pdf.objects.update(asked_at=timezone.now() - timedelta(days=8))
    assert table.ana.get(table.url("print-job", job.pk)).status_code == 404
    Pdf.objects.bulk_create(Pdf(seat=table.ben.seat, digest=each, content=b"%PDF") for each in range(40))
    kept = ordered(table.ben, "party")
    assert list(PrintJob.objects.all()) == [kept]
    assert Pdf.objects.count() == pdf_cache.SHORT_ONES_KEPT + 1


@pytest.mark.slow
def test_a_heartbeat_tells_the_pages_set_and_vouches_for_the_queue(transactional_db, monkeypatch):
    table = GeozaTable()
    monkeypatch.setattr(jobs, "start_long", lambda *_: None)
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    table.playing(table.ana, "Ilse")
    running, _ = ordered(table.ana, "party"), ordered(table.ben, "party")
    fall_silent()
    PrintJob.objects.filter(pk=running.pk).update(state="running")
    with heartbeat.heartbeat(running.pk):
        render_pdf("<html lang=en>" + "<p class=back>Page</p>" * 3, asset_paths(["printing/paper.css"]))
        eventually(PrintJob.objects.filter(pages_set=3).exists)
    assert [job.tries for job in queue.jobs_of(table.ben.seat)] == [1]
