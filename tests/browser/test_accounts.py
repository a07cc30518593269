"""Accounts in a real browser: an answer that never arrives, and the owner's pages."""

import httpx
from playwright.sync_api import expect

from campaigns.models import User
from tests.browser.driving import HOST, flaws, tap


def test_joining_again_after_a_lost_answer_ends_at_the_table(visit, table, server):
    phone = visit(None, f"/join/{table.campaign.invites.get().token}/")

    def lose_the_answer(route):
        request = route.request
        address = request.url.replace(HOST, "127.0.0.1")
        headers = request.all_headers() | {"host": f"{HOST}:{server.port}"}
        httpx.post(address, content=request.post_data, headers=headers, trust_env=False)
        # The page stays as it is, as when a second tap cancels the first.
        route.fulfill(status=204)

    phone.route("**/join/**", lose_the_answer, times=1)
    phone.get_by_label("Your name").fill("Cleo")
    phone.get_by_label("Password").fill("nine lamps at the ford")
    with phone.expect_response("**/join/**"):
        tap(phone, "Join")
    assert table.campaign.seats.filter(user__name="Cleo").exists()
    phone.locator("form").first.evaluate("(form) => form.submit()")
    expect(phone.get_by_role("log")).to_contain_text("Cleo joined the table")


def test_the_owner_allows_one_person_campaigns_and_ends_anothers_account(visit, table):
    User.objects.update(is_founder=False)
    User.objects.filter(pk=table.outsider.user.pk).update(is_owner=True)
    owner = visit(table.outsider, "/site/accounts/")
    owner.get_by_text("Ana", exact=True).click()
    tap(owner, "Let them start campaigns")
    expect(owner.get_by_role("button", name="Allow no more campaigns")).to_be_visible()
    assert "Start a campaign" in table.ana.read("/")

    owner.goto(f"/people/{table.guide.user.pk}/end/")
    assert not flaws(owner)
    owner.get_by_label("The Salt Road").select_option(label="Hand it over to Ben")
    owner.get_by_label("Your name").fill("Otto")
    tap(owner, "End the account for good")
    expect(owner.get_by_role("status")).to_contain_text("The account is ended")
    assert "The Salt Road Geoza, run by Ben" in table.outsider.read("/site/campaigns/")
