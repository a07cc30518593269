"""A roll that changes the panes too: its card comes by socket, and the panes by the fetch that follows."""

from playwright.sync_api import expect

from tests.browser.driving import live, roll_cards
from tests.support.gieden import GiedenTable
from tests.support.remote import Remote


def test_the_dice_show_before_the_panes_are_fetched_and_only_once(server, visit):
    table, held = GiedenTable(), []
    table.start(table.terrence, table.mage)
    ben = live(visit(table.ben, table.url("table")))
    before = roll_cards(ben).count()
    ben.route("**/updates/*", lambda route: held.append(route))

    with Remote(server, table.ana) as ana:
        ana.do(
            table.terrence.url("gieden-attack"), test="skill|fistfight", target=table.mage.pk, faces="9 9 9"
        )
    expect(roll_cards(ben).first).to_contain_text("Terrence")
    expect(roll_cards(ben)).to_have_count(before + 1)
    expect(ben.locator(".sheet-pane .prompt")).to_have_count(0)

    ben.unroute("**/updates/*")
    expect(ben.locator(".sheet-pane .prompt")).to_contain_text("Terrence hits Mira")
    expect(roll_cards(ben)).to_have_count(before + 1)


def test_a_hidden_attack_sends_a_player_nothing_ahead(server, visit):
    table, frames = GiedenTable(), []
    table.start(table.terrence, table.mage)
    npc = table.opponent("Zyxxo", hidden=True, attacks="Necrotics 2")

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))

    ben = live(visit(table.ben, table.url("table"), before=listen))
    with Remote(server, table.guide) as guide:
        guide.do(npc.url("gieden-attack"), test="attack|Necrotics", target=table.mage.pk, faces="9 9")
    expect(ben.locator(".sheet-pane .prompt")).to_contain_text("Something attacks Mira")
    assert [frame for frame in frames if "cards-after" in frame]
    assert not [frame for frame in frames if "<article" in frame or "Zyxxo" in frame]
