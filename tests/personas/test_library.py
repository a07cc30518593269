"""The library's pages: what the guide can do, what players see, and what becomes of sheets."""

import pytest

from campaigns.founding import found_campaign
from campaigns.games import GAMES
from games.geoza.library.library import Library
from personas.hooks import persona_hooks, shelf_of
from tests.personas.house_rules import set_house_rules
from tests.support.geoza import ROLL_A
from tests.support.people import fresh

SLUGS = ["heritages", "vocations", "skills", "aspects"]
ONE_OF = dict(zip(SLUGS, ["merochasan", "scout", "swords", "wealth"], strict=True))


def contents(table, slug):
    return getattr(Library(table.campaign), slug)


def item_url(table, name, slug, key):
    return table.url(name, slug, contents(table, slug).rows[key].pk)


def as_drawn(table, slug, key):
    """What the item's form posts if nothing in it is touched."""
    campaign = table.campaign
    shelf = shelf_of(campaign, slug)
    form = shelf.form(shelf=shelf, campaign=campaign, key=key)
    return {
        field.name: field.value()
        for field in form
        if field.value() is not None and field.value() is not False
    }


def edit(table, slug, key, **changes):
    return table.guide.do(item_url(table, "item", slug, key), **as_drawn(table, slug, key) | changes)


def offered_acceptance(table, person):
    page = person.get(table.url("differences")).content.decode()
    return page.rpartition('name="accept" value="')[2].partition('"')[0]


def test_saving_any_starter_item_untouched_changes_nothing(table):
    for shelf in persona_hooks(table.campaign.game).shelves:
        for key in list(contents(table, shelf.slug).all):
            edit(table, shelf.slug, key)
    assert not table.campaign.entries.filter(kind="library").exists()


@pytest.mark.parametrize("slug", SLUGS)
def test_the_guide_adds_renames_copies_hides_and_archives(table, slug):
    key, shelf = ONE_OF[slug], table.url("shelf", slug)
    assert "Save" in table.guide.read(table.url("new-item", slug))
    table.guide.do(table.url("new-item", slug), **as_drawn(table, slug, key) | {"name": "Novel"})
    assert "already has" in table.guide.refused(table.url("new-item", slug), **as_drawn(table, slug, key))
    edit(table, slug, key, name="Renamed")
    assert (contents(table, slug).all[key].name, contents(table, slug).rows[key].origin) == ("Renamed", "own")
    copy = table.guide.do(item_url(table, "copy-item", slug, "novel"))["HX-Redirect"]
    assert "Novel (copy)" in table.guide.read(copy)

    for state, guide_sees, player_sees in (
        ("hidden", True, False),
        ("archived", False, False),
        ("shown", True, True),
    ):
        table.guide.do(item_url(table, "item-state", slug, key), state=state)
        assert ("Renamed" in table.guide.read(shelf)) == guide_sees
        assert ("Renamed" in table.guide.read(shelf, archive="")) == (not guide_sees)
        assert ("Renamed" in table.ana.read(shelf, archive="")) == player_sees
    assert table.campaign.entries.filter(kind="library").count() == 6


@pytest.mark.parametrize("slug", SLUGS)
def test_nobody_else_changes_the_library(table, slug):
    key = ONE_OF[slug]
    paths = [item_url(table, name, slug, key) for name in ("item", "item-state", "copy-item")]
    posted = as_drawn(table, slug, key) | {"name": "Mine", "state": "hidden"}
    for path in (*paths, table.url("new-item", slug), table.url("copy-library"), table.url("house-rules")):
        assert table.ana.post(path, **posted).status_code == 403
        assert table.outsider.post(path, **posted).status_code == 404
    elsewhere = table.outsider.seat.campaign.url("item-state", slug, contents(table, slug).rows[key].pk)
    assert table.outsider.post(elsewhere, state="hidden").status_code == 404


def test_a_template_names_each_line_that_it_cannot_read(table):
    refusal = table.guide.refused(
        table.url("new-item", "vocations"), name="Pilot", skills="Flying 3\nDodge 40"
    )
    assert "“Flying” is not among the library's skills." in refusal
    assert "“Dodge 40” needs a rank from 1 to 15." in refusal


def test_a_hidden_item_never_reaches_a_player(table):
    draft, ilse = table.draft(table.ana, "Draft"), table.ilse
    table.award(ilse, "xp", 9)
    for slug, key in ONE_OF.items():
        fields = as_drawn(table, slug, key) | {"name": f"Umbral {slug}", "hidden": "on", "untrained": "on"}
        table.guide.do(table.url("new-item", slug), **fields)
    edit(table, "vocations", "trader", skills="Umbral skills 2", aspects="Umbral aspects 1 or Wealth 1")
    edit(table, "heritages", "poyazuni", recommends="Umbral aspects")

    lists = [table.url("shelf", slug) for slug in SLUGS]
    lists += [draft.url("step", step) for step in ("heritage", "vocations", "skills", "aspects")]
    lists += [ilse.url("advancement"), ilse.url("geoza-other-skills")]
    for path in lists:
        assert b"Umbral" in table.guide.get(path).content
    others = [table.url(name) for name in ("table", "differences", "between-sessions")]
    for path in (*lists, *others, ilse.url("history"), ilse.url("sheet")):
        assert b"umbral" not in table.ana.get(path).content.lower(), path
    for name, posted in (
        ("heritage", {"heritage": "umbral heritages"}),
        ("vocation", {"vocation": "umbral vocations"}),
        ("buy", {"trait": "skill|umbral skills", "to": 1}),
        ("type-in", {"aspects": "Umbral aspects 1"}),
    ):
        assert "library" in table.ana.refused(draft.url("edit", "concept", name), **posted)
    assert "library" in table.ana.refused(ilse.url("advancement"), trait="aspect|umbral aspects")


def test_a_sheet_keeps_what_is_archived(table):
    persona = table.playing(table.ana, "Ilse", skills="Swords 3")
    table.guide.do(item_url(table, "item-state", "skills", "swords"), state="archived")
    table.award(persona, "xp", 2)
    table.ana.do(persona.url("advancement"), trait="skill|swords")
    assert "Swords 4" in table.ana.read(persona.url("sheet"))
    assert "Every sheet matches" in table.ana.read(table.url("differences"))


def test_a_finished_persona_stays_as_it_was_until_a_shown_difference_is_accepted(table):
    ilse, roll = table.ilse, table.roll(table.ana, table.ilse, **ROLL_A)
    paper = table.ana.read(ilse.url("sheet-print"))
    assert edit(table, "heritages", "poyazuni", Physique=3)["HX-Redirect"] == table.url("differences")
    stale = offered_acceptance(table, table.ana)
    set_house_rules(table, skill_price=3)

    assert fresh(ilse).build == ilse.build
    assert table.ana.read(ilse.url("sheet-print")) == paper
    assert "See the difference" in table.ana.read(ilse.url("sheet"))
    for change in ("Physique 2 → 3", "DP left 131 → 128", "Price of a skill rank 2 → 3"):
        assert change in table.guide.read(table.url("differences"))
    assert "Ilse" not in table.ben.read(table.url("differences"))
    assert "has changed since" in table.ana.refused(table.url("differences"), accept=stale)
    assert "another player's" in table.ben.refused(
        table.url("differences"), accept=offered_acceptance(table, table.ana)
    )

    table.ana.do(table.url("differences"), accept=offered_acceptance(table, table.ana))

    assert (fresh(ilse).sheet.pool("Physique"), fresh(ilse).sheet.bill.left) == (3, 128)
    assert table.newest("test").data == roll.data


def test_the_guide_accepts_for_everyone_at_once(table):
    personas = table.ilse, table.bran
    edit(table, "heritages", "poyazuni", price=200)
    assert "It spends 69 DP more" in table.guide.read(table.url("differences"))
    table.guide.do(table.url("differences"), accept=offered_acceptance(table, table.guide))
    assert [fresh(persona).sheet.bill.left for persona in personas] == [-69, -69]


def test_an_edit_that_affects_nobody_goes_back_to_its_shelf(table):
    assert table.ilse.status == "ready"
    edit(table, "heritages", "poyazuni", price=1)
    assert edit(table, "skills", "swords", rolls_on="Strength")["HX-Redirect"] == table.url("shelf", "skills")


def test_copying_a_library_from_another_campaign_of_the_guides(table):
    table.guide.do(table.url("new-item", "skills"), name="Sailing", rolls_on="Aura", hidden="on")
    table.guide.do(table.url("new-item", "vocations"), name="Sailor", skills="Sailing 4")
    edit(table, "aspects", "wealth", price=9)
    second = found_campaign(table.guide.user, "Second", GAMES["geoza"]).campaign

    def copied(**options):
        table.guide.do(second.url("copy-library"), source=table.campaign.pk, **options)
        second.refresh_from_db()
        return Library(second)

    library = copied()
    assert library.vocations.all["sailor"] == contents(table, "vocations").all["sailor"]
    assert library.skills.rows["sailing"].state == "hidden"
    assert library.aspects.all["wealth"].price == 2
    assert copied(replace="on").aspects.all["wealth"].price == 9
    assert contents(table, "aspects").all["wealth"].price == 9
    assert (
        table.guide.post(second.url("copy-library"), source=table.outsider.seat.campaign_id).status_code
        == 404
    )


@pytest.mark.parametrize(
    ("slug", "key", "told"),
    [
        ("heritages", "poyazuni", "2 sheets have a copy of this: Ilse, Bran."),
        ("heritages", "telrakan", "No sheet in use has a copy of this."),
        ("vocations", "scout", "1 sheet has a copy of this: Thug."),
        ("skills", "archery", "1 sheet has a copy of this: Thug."),
        ("skills", "dodge", "3 sheets have a copy of this: Ilse, Bran, Thug."),
        ("aspects", "wealth", "1 sheet has a copy of this: Bran."),
    ],
)
def test_the_editor_is_told_before_saving_whom_an_edit_will_affect(table, slug, key, told):
    table.playing(table.ana, "Ilse")
    table.playing(table.ben, "Bran", aspects="Wealth 1")
    table.ana.do(table.playing(table.ana, "Old Tom", aspects="Wealth 1").url("retire"))
    table.guide.do(table.url("new-npc"), name="Thug", count=1, vocation="scout")
    assert told in table.guide.read(item_url(table, "item", slug, key))
    edit(table, slug, key, description="Reworded.")
    affected = table.guide.read(table.url("differences"))
    for name in ("Ilse", "Bran", "Thug", "Old Tom"):
        assert (f"Accept for {name}" in affected) == (name in told)
