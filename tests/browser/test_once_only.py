"""One intention happens once: after a lost answer, a slow request, a reload or a double tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import flaws, live, roll_cards, tap
from tests.browser.phones import hold_up, lose_the_answer, posts_of, slow_down, touch
from tests.support.geoza import ROLL_A
from tests.support.people import fresh
from tests.support.remote import Remote

SPEND = "**/spend/"


@pytest.fixture
def sit(visit, table):
    assert table.ilse.status == "ready"
    table.open_session()
    return lambda person, **options: live(visit(person, table.url("table"), iphone=True, **options))


@pytest.fixture
def spender(sit, table):
    table.roll(table.ana, table.ilse, **ROLL_A)
    return sit(table.ana, before=lambda page: page.clock.install())


def spend(page):
    page.get_by_role("button", name="Spend 1 Myth").click()


def myth(table):
    return fresh(table.ilse).points["myth"]


def rolls(table):
    return table.campaign.entries.filter(kind="test").count()


def keep_in_doubt(page):
    page.route("**/tries/*/", lambda route: route.abort())


def expect_alert(page, text):
    expect(page.get_by_role("alert")).to_contain_text(text)


def test_the_page_learns_that_a_spend_arrived_and_only_then_is_the_same_tap_a_new_one(spender, table, server):
    lose_the_answer(spender, server, SPEND)
    spend(spender)
    expect_alert(spender, "The first try did arrive")
    expect(spender.locator(".sheet-pane")).to_contain_text("Myth 2/3")
    expect(spender.locator(".htmx-request")).to_have_count(0)
    spender.clock.fast_forward(5000)
    spend(spender)
    expect(spender.locator(".sheet-pane")).to_contain_text("Myth 1/3")


def test_a_second_tap_on_a_spend_in_doubt_takes_no_second_point(spender, table, server):
    keep_in_doubt(spender)
    lose_the_answer(spender, server, SPEND)
    spend(spender)
    expect_alert(spender, "Try again: it cannot happen twice")
    expect(roll_cards(spender)).to_contain_text("raised it")
    with spender.expect_response(SPEND):
        spend(spender)
    assert myth(table) == 2
    expect_alert(spender, "The first try did arrive")


def test_end_round_in_doubt_skips_no_round(sit, table, server):
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=[table.ilse.pk])
    guide = sit(table.guide)
    tap(guide, "Fight")
    keep_in_doubt(guide)
    lose_the_answer(guide, server, "**" + table.url("fight-end-round"))
    tap(guide, "End round")
    expect(guide.locator("#fight-title")).to_have_text("Round 2")
    expect_alert(guide, "Try again")
    revision = table.campaign.revision
    with guide.expect_response("**" + table.url("fight-end-round")):
        tap(guide, "End round")
    assert table.campaign.revision == revision


def test_after_a_reload_the_very_request_is_repeated_and_its_slow_twin_does_nothing(spender, table, server):
    arrive, posts = hold_up(spender, server, SPEND), posts_of(spender)
    spend(spender)
    expect_alert(spender, "nothing is confirmed")
    spender.reload()
    expect_alert(spender, "Spend 1 Myth")
    assert not flaws(spender)
    tap(spender, "Try again")
    expect(roll_cards(spender)).to_contain_text("raised it")
    arrive()
    assert myth(table) == 2
    assert posts[0].post_data == posts[1].post_data


def test_another_roll_while_one_is_on_its_way_is_its_own(sit, table):
    ana = sit(table.ana)
    slow_down(ana, 500)
    for skill in ("Dodge", "Guile"):
        ana.get_by_role("button", name=f"Roll {skill}").dispatch_event("click")
    expect(roll_cards(ana)).to_have_count(2)


def test_a_slow_request_that_arrives_closes_its_dialog_and_says_so(sit, table, server):
    ana = sit(table.ana)
    tap(ana, "Options for Dodge")
    arrive = hold_up(ana, server, "**/roll/")
    tap(ana, "Roll 3 dice")
    expect_alert(ana, "nothing is confirmed")
    arrive()
    expect(ana.get_by_role("dialog")).to_be_hidden()
    expect_alert(ana, "did arrive")
    assert rolls(table) == 1


def test_other_words_under_a_used_key_stay_in_their_box(sit, table, server):
    ana = sit(table.ana, laptop=True)
    keep_in_doubt(ana)
    lose_the_answer(ana, server, "**" + table.url("table-note"))
    box = ana.get_by_label("A note for the table")
    for words, news in (("We ride", "nothing is confirmed"), ("At dawn", "did arrive")):
        box.fill(words)
        tap(ana, "Post")
        expect_alert(ana, news)
    expect(box).to_have_value("At dawn")
    assert [entry.text for entry in table.campaign.entries.filter(kind="note")] == ["We ride"]


def test_two_touches_make_one_roll_and_leave_its_options_alone_but_the_keypad_takes_both(sit, table):
    ana = sit(table.ana)
    posts = posts_of(ana)
    touch(ana.get_by_role("button", name="Roll Dodge"))
    expect(roll_cards(ana).first).to_be_visible()
    ana.evaluate("window.clicks = 0; document.addEventListener('click', () => clicks++)")
    touch(ana.get_by_role("button", name="Options for Dodge"))
    expect(ana.locator("#options")).to_be_visible()
    assert (len(posts), ana.evaluate("clicks")) == (1, 1)
    ana.locator(".keypad summary").click()
    touch(ana.locator("[data-face='7']"), times=3, apart=0.1)
    expect(ana.locator("#faces")).to_have_value("7 7 7")


def test_a_touch_on_a_label_still_ticks_its_box(visit, table):
    page = visit(table.guide, table.url("new-note"), iphone=True)
    touch(page.locator("label", has_text="A handout"), times=1)
    expect(page.get_by_label("A handout")).to_be_checked()


def test_a_plain_form_is_posted_once_while_its_answer_is_awaited(visit, table):
    page = visit(table.ana, "/account/", iphone=True)
    posts = posts_of(page)
    slow_down(page, 700)
    touch(page.get_by_role("button", name="Make a sign-in link"), apart=0.5)
    expect(page.get_by_label("Link", exact=True)).to_be_visible()
    assert len(posts) == 1


def test_secrecy_holds_in_a_new_tab_for_a_roll_again_and_for_a_retry(sit, table, server):
    table.roll(table.ana, table.ilse, test="skill|dodge")
    first = sit(table.ana)
    hold_up(first, server, "**/roll/")
    tap(first, "Roll Guile")
    expect_alert(first, "nothing is confirmed")
    second = first.context.new_page()
    second.goto(table.url("table"))
    second.locator("#secrecy").select_option("private")
    expect(first.locator("#secrecy")).to_have_value("private")
    tap(first, "Try again")
    expect(roll_cards(first)).to_have_count(2)

    third = first.context.new_page()
    third.goto(table.url("table"))
    tap(roll_cards(third).last, "More for this card")
    tap(third, "Roll again")
    expect(roll_cards(third)).to_have_count(3)
    audiences = (
        table.campaign.entries.filter(kind="test").order_by("number").values_list("audience", flat=True)
    )
    assert list(audiences) == ["table", "private", "private"]


def test_an_open_sheet_and_builder_follow_approval_and_reopening(visit, table, server):
    draft = table.edit(table.ana, table.draft(table.ana), "buy", trait="renown", to=99)
    ana = live(visit(table.ana, draft.url("step", "notes"), iphone=True))
    guide = live(visit(table.guide, draft.url("sheet"), iphone=True))
    with Remote(server, table.ana) as other_device, Remote(server, table.guide) as laptop:
        other_device.do(draft.url("finish"))
        expect(ana.get_by_text("Waiting for approval")).to_be_visible()
        live(ana).evaluate("window.sameVisit = true")
        note = guide.get_by_label("Or say what to change")
        note.fill("Too famous")
        other_device.do(draft.url("rename"), name="Ilsabet")
        expect(guide.get_by_role("heading", level=1)).to_have_text("Ilsabet")
        expect(note).to_have_value("Too famous")
        laptop.do(draft.url("approve"), digest=fresh(draft).build_digest)
        expect(ana.get_by_role("link", name="Play", exact=True)).to_be_visible()
        expect(note).to_be_hidden()
        laptop.do(draft.url("send-back"))
        expect(ana.get_by_role("link", name="Go on building")).to_be_visible()
    assert ana.evaluate("window.sameVisit")


def test_news_of_a_roll_from_a_dialog_does_not_swallow_another_roll(sit, table, server):
    page = sit(table.ana)
    lose_the_answer(page, server, "**/roll/")
    tap(page, "Options for Dodge")
    page.locator("#roll-now").click(delay=400)
    expect(page.get_by_role("dialog")).to_be_hidden()
    tap(page, "Roll Guile", delay=400)
    expect(roll_cards(page)).to_have_count(2)
