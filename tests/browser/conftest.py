"""Chromium against `geoza serve`. The server shares the test database, so fixtures can set the scene."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import HOST, LAPTOP, PHONE, in_own_thread
from tests.browser.phones import AS_IOS_15
from tests.support.discord import eventually
from tests.support.servers import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def server(django_db_setup, worker, tmp_path_factory):
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}"
    if connection.vendor != "sqlite":
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    with Server({"DATABASE_URL": url}, tmp_path_factory.mktemp("server") / "log") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="package")
def browser():
    # Playwright leaves an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        patch.setattr("django.test.Client.request", in_own_thread("django.test.Client.request"))
        patch.setattr("campaigns.feed.publish", in_own_thread("campaigns.feed.publish"))
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            # A made-up name, as localhost would be a secure context and a phone on the Wi-Fi is not.
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(transactional_db, server, browser):
    """visit(person, path) opens the path on a new device. With no person, it is signed out."""
    contexts, errors = [], []
    site = f"http://{HOST}:{server.port}"

    def visit(person, path, *, laptop=False, dark=False, iphone=False, before=None):
        context = browser.new_context(
            base_url=site,
            viewport=LAPTOP if laptop else PHONE,
            color_scheme="dark" if dark else "light",
            has_touch=iphone,
        )
        if iphone:
            context.add_init_script(AS_IOS_15)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error))
        if person:
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": person.client.cookies[name].value, "url": site}])
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    if connection.vendor == "postgresql":
        eventually(_server_is_idle)
    assert not errors


def _server_is_idle():
    """Emptying the tables can deadlock with a request that outlived its page."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() == (0,)
