"""A build keeps its meaning, whatever is done first and whatever becomes of the library."""

import gc
import weakref
from itertools import permutations

import pytest

from games.geoza.library.library import Library
from games.geoza.library.notation import Reader
from personas.hooks import persona_hooks
from rulebook import geoza
from tests.personas.house_rules import set_house_rules
from tests.personas.test_library import as_drawn, contents, edit, item_url, offered_acceptance
from tests.support.people import fresh, text_of
from tests.transfer.files import import_persona

SKILL_PICK, ASPECT_PICK = "heritage|merochasan|pick|0", "heritage|merochasan|pick|1"


def ranks(persona):
    return {row.name: row.value for row in fresh(persona).sheet.rated.values() if row.value}


def accept(table):
    table.ana.do(table.url("differences"), accept=offered_acceptance(table, table.ana))


def edit_skills(table, key, first):
    edit(table, "heritages", key, skills=f"{first}\n{as_drawn(table, 'heritages', key)['skills']}")


@pytest.fixture
def merochasan(table):
    persona = table.draft(table.ana, heritage="merochasan")
    table.edit(table.ana, persona, "answer", slot=SKILL_PICK, answer="skill|boating")
    table.edit(table.ana, persona, "answer", slot=ASPECT_PICK, answer="aspect|ingenuity")
    table.ana.do(persona.url("finish"))
    return fresh(persona)


def test_a_sheet_opens_every_page_with_no_library_at_all(table):
    persona = table.edit(table.ana, table.draft(table.ana, heritage="telrakan"), "vocation", vocation="thief")
    file, otto = table.ana.get(persona.url("export-persona")).getvalue(), table.outsider
    bare, hooks = otto.seat.campaign, persona_hooks(table.campaign.game)
    for shelf in hooks.shelves:
        shelf.items(bare).delete()
    imported = import_persona(otto, bare, file)
    pages = {step: otto.read(imported.url("step", step)) for step in (*hooks.steps, "notes", "review")}
    assert "Animal Handling 3 or Craft: Farming 3 or Wilderness 3" in pages["heritage"]
    assert "Drop Thief" in pages["vocations"]
    table.edit(otto, imported, "answer", slot="heritage|telrakan|pick|0", answer="skill|wilderness")
    table.edit(otto, imported, "type-in", skills="Locks 6")
    otto.do(imported.url("finish"))
    assert "Wilderness" in otto.read(imported.url("advancement"))
    assert "Locks" in otto.read(bare.url("table"))
    assert ranks(imported)["Locks"] == 6


def test_a_sheet_from_paper_is_the_same_in_any_order(table):
    paper = {
        "attributes": "Coordination (Dexterity, Quickness) 3 (-1,-1)",
        "skills": "Hill Lore 6\nWilderness 5\nDodge 4",
    }
    choices = [
        ("answer", {"slot": "heritage|telrakan|pick|0", "answer": "skill|wilderness"}),
        ("answer", {"slot": "heritage|telrakan|skill|lore|0", "answer": "hill"}),
        ("vocation", {"vocation": "scout"}),
        ("details", {"somatype": 7}),
    ]
    for first, second in permutations(([("type-in", paper)], choices)):
        persona = table.draft(table.ana, heritage="telrakan")
        for name, data in first + second:
            persona = table.edit(table.ana, persona, name, **data)
        held = {name.title(): rank for name, rank in ranks(persona).items()}
        assert [held[name] for name in ("Hill Lore", "Wilderness", "Dodge", "Dexterity")] == [6, 5, 4, -1]
        assert persona.sheet.bill.left == 140 - 7 - 45 - 3 - 2 * 1 - 2 * 2


def test_a_typed_rank_is_paid_for_again_when_the_pick_moves_on(table):
    persona = table.draft(table.ana, heritage="merochasan")
    table.edit(table.ana, persona, "answer", slot=SKILL_PICK, answer="skill|boating")
    table.edit(table.ana, persona, "type-in", skills="Boating 3")
    persona = table.edit(table.ana, persona, "heritage", heritage="poyazuni")
    assert (ranks(persona)["Boating"], persona.sheet.bill.left) == (3, 134)


@pytest.mark.parametrize(
    ("line", "edges"),
    [
        ("Faith (Jalani Pantheon) 2", (0, 0)),
        ("faith 2 (Jalani Pantheon)", (0, 0)),
        ("Faith: Jalani Pantheon 2", (0, 0)),
        ("Faith (Jalani Pantheon) (Communion) 2 (−1)", (0, -1)),
        ("Faith (Conviction, Jalani Pantheon) 2 (+1)", (1, 0)),
    ],
)
def test_faith_is_read_with_its_object(line, edges):
    rating = geoza.read_rating(line)
    assert rating == geoza.Rating("Faith", 2, edges, "Jalani Pantheon") == geoza.read_rating(str(rating))


def test_typed_faith_names_its_object_on_the_sheet(table):
    persona = table.playing(table.ana, "Ilse", attributes="Faith (Jalani Pantheon) 2")
    assert (persona.status, persona.sheet.faith_object) == ("ready", "Jalani Pantheon")


def test_lore_with_the_subject_spirit_is_spirit_lore(table):
    persona = table.draft(table.ana, heritage="telrakan")
    add = {"trait": "skill|lore", "subject": "spirit", "to": 1, "add": 1}
    assert table.edit(table.ana, persona, "buy", **add).build.bought == {"skill|spirit lore": 1}
    assert "already on the sheet" in table.ana.refused(persona.url("edit", "skills", "buy"), **add)
    assert "Name another subject" in table.ana.refused(
        persona.url("edit", "heritage", "answer"), slot="heritage|telrakan|skill|lore|0", answer="Spirit"
    )
    assert Reader(contents(table, "skills").all, "skills").name("Lore: Spirit") == ("spirit lore", "")


def test_a_new_pick_leaves_the_old_ones_and_is_made_in_play(table, merochasan):
    edit_skills(table, "merochasan", "Boating 2 or Riding 2")
    accept(table)
    assert ranks(merochasan) == {row.name: row.value for row in merochasan.sheet.rated.values() if row.value}
    path = merochasan.url("advancement")
    assert "Make the open choices" in table.ana.read(merochasan.url("sheet"))
    assert "Choose one skill Boating 2 Riding 2" in table.ana.read(path)
    table.ana.do(path, edit="answer", slot=SKILL_PICK, answer="skill|riding")
    assert [ranks(merochasan)[name] for name in ("Riding", "Boating", "Ingenuity")] == [2, 3, 2]
    assert fresh(merochasan).sheet.problems == []
    assert "has been made" in table.ana.refused(path, edit="answer", slot=SKILL_PICK, answer="skill|boating")


def test_a_pick_that_an_earlier_release_lost_comes_back(table, merochasan):
    edit_skills(table, "merochasan", "Riding 2 or Tracking 2")
    library = Library(table.campaign)
    skills = merochasan.build.skills | {key: library.skills.all[key] for key in ("riding", "tracking")}
    shifted = merochasan.build.but(heritage=library.heritages.all["merochasan"], skills=skills)
    table.campaign.personas.update(build_json=shifted.model_dump_json())
    assert "Ingenuity" not in ranks(merochasan)
    accept(table)
    assert (ranks(merochasan)["Boating"], ranks(merochasan)["Ingenuity"]) == (3, 2)


def test_a_subject_stays_with_its_skill_when_the_template_gains_another(table):
    persona = table.draft(table.ana, heritage="telrakan")
    table.edit(table.ana, persona, "answer", slot="heritage|telrakan|skill|language|0", answer="Hill")
    edit_skills(table, "telrakan", "Language 2")
    accept(table)
    assert ranks(persona)["Language: Hill"] == 5


def test_a_change_shows_an_aspects_new_price_and_highest_rank(table, merochasan):
    edit(table, "aspects", "ingenuity", price=7, max_rank=3)
    page = table.ana.read(table.url("differences"))
    assert "Ingenuity: a rank costs 1 DP → costs 7 DP" in page
    assert "Ingenuity: highest rank 5 → 3" in page


def test_a_retired_sheet_is_not_said_to_match_and_its_copy_has_todays_prices(table):
    table.ana.do(table.ilse.url("retire"))
    set_house_rules(table, skill_price=5)
    page = table.ana.read(table.url("differences"))
    assert "Price of a skill rank 2 → 5" in page
    assert "matches" not in page
    assert "Ilse" not in table.ben.read(table.url("differences"))
    table.ana.do(table.ilse.url("copy"))
    assert table.campaign.personas.latest("pk").sheet.bill.left == 140 - 3 - 3 * 5


def opened_form(table):
    return as_drawn(table, "skills", "swords") | {"opened": contents(table, "skills").all["swords"].digest}


def test_hiding_saves_an_items_edits_and_a_copy_takes_them(table):
    state, copy = (item_url(table, name, "skills", "swords") for name in ("item-state", "copy-item"))
    assert "required" in table.guide.refused(state, **opened_form(table) | {"name": ""}, state="hidden")
    table.guide.do(state, **opened_form(table) | {"description": "Long."}, state="hidden")
    table.guide.do(copy, **opened_form(table) | {"description": "Short."})
    rows = contents(table, "skills").rows
    assert (rows["swords"].description, rows["swords"].state) == ("Long.", "hidden")
    assert (rows["swords (copy)"].description, rows["swords (copy)"].state) == ("Short.", "hidden")


def test_a_stale_form_does_not_undo_another_editor(table):
    stale, path = opened_form(table), item_url(table, "item", "skills", "swords")
    edit(table, "skills", "swords", description="Theirs.")
    table.guide.do(item_url(table, "item-state", "skills", "swords"), **stale, state="hidden")
    clash = table.guide.post(path, **stale | {"description": "Mine."})
    assert "edited elsewhere" in text_of(clash)
    assert "Mine." in text_of(clash)
    saved = contents(table, "skills").all["swords"]
    assert saved.description == "Theirs."
    assert saved.digest in clash.text


def test_only_the_newest_version_of_a_shelf_stays_in_memory(table):
    versions = []
    for number in range(5):
        edit(table, "skills", "swords", description=f"Version {number}.")
        versions.append(weakref.ref(contents(table, "skills")))
    gc.collect()
    assert sum(version() is not None for version in versions) == 1


def test_typed_ratings_are_final_for_a_pick_that_is_made_in_play(table):
    persona = table.draft(table.ana, heritage="telrakan")
    table.edit(table.ana, persona, "type-in", skills="Wilderness 3\nHill Lore 5")
    table.guide.do(persona.url("finish"))
    for slot, answer in (("pick|0", "skill|wilderness"), ("skill|lore|0", "Hill")):
        table.ana.do(
            persona.url("advancement"), edit="answer", slot=f"heritage|telrakan|{slot}", answer=answer
        )
    assert (ranks(persona)["Wilderness"], ranks(persona)["Hill Lore"]) == (3, 5)
