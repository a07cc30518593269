"""The builder: its arithmetic, its notes on broken rules, and typing in from paper."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support.people import fresh, text_of


def buy(table, persona, trait, to, **data):
    return table.edit(table.ana, persona, "buy", trait=trait, to=to, **data)


def refused(table, persona, edit, **data):
    return table.ana.refused(persona.url("edit", "concept", edit), **data)


def skill(persona, name):
    [row] = [row for row in persona.sheet.skills if row.name == name]
    return row


@pytest.fixture
def draft(table):
    return table.draft(table.ana)


def test_every_view_has_132_dp_left(table, draft, worker):
    for trait, to in (("attribute|Physique", 3), ("edge|Strength", 1), ("skill|riding", 2)):
        buy(table, draft, trait, to)
    assert "132 DP left" in table.ana.read(draft.url("step", "skills"))
    review = table.ana.read(draft.url("step", "review"))
    assert (
        "Age 20 × 7 140 Poyazuni Heritage 0 Physique +1 −3 Strength +1 −1 Riding +2 −4 DP left 132" in review
    )
    assert "132 DP are unspent" in review
    table.ana.do(draft.url("finish"))
    assert "DP left 132" in table.ben.read(draft.url("sheet"))
    pdf = PdfReader(BytesIO(table.ana.get(draft.url("sheet-pdf")).content))
    assert "132 DP left" in " ".join(pdf.pages[0].extract_text().split())
    assert "132 DP left" in table.ana.read(table.ana.do(draft.url("copy"))["HX-Redirect"])


def test_two_templates_share_one_row_and_their_unfavorable_aspect_gives_nothing(table):
    shared = {"skills": "Riding 2", "aspects": "Debt 1"}
    body = {f"{span}_{end}_0": 5 for span in ("height", "somatype") for end in ("low", "average", "high")}
    table.guide.do(table.url("new-item", "heritages"), name="Plainsfolk", price=4, **body, **shared)
    table.guide.do(table.url("new-item", "vocations"), name="Courier", **shared)
    persona = table.draft(table.ana, heritage="plainsfolk")
    persona = table.edit(table.ana, persona, "vocation", vocation="courier")
    page = table.ana.read(persona.url("sheet"))
    assert page.count("Riding") == 1
    assert "Riding 4 Plainsfolk +2, Courier +2" in page
    assert persona.sheet.bill.left == 140 - 4 - 2 * 2
    assert buy(table, persona, "aspect|debt", 3).sheet.bill.left == 133


def test_dropping_a_templates_unfavorable_aspect_needs_the_mythguides_leave(table):
    table.guide.do(table.url("new-item", "vocations"), name="Courier", aspects="Debt 2")
    persona = table.edit(table.ana, table.draft(table.ana), "vocation", vocation="courier")
    assert not persona.sheet.problems
    persona = buy(table, persona, "aspect|debt", 0)
    assert list(persona.sheet.problems) == ["Debt comes with a template at 2, and is lowered."]
    table.ana.do(persona.url("finish"))
    assert fresh(persona).status == "submitted"


def test_going_back_to_a_heritage_is_the_same_as_choosing_it_once(table):
    persona = table.draft(table.ana, heritage="merochasan")
    table.edit(table.ana, persona, "answer", slot=persona.sheet.questions[0].slot, answer="skill|boating")
    once = buy(table, persona, "skill|boating", 4)
    assert skill(table.edit(table.ana, persona, "heritage", heritage="telrakan"), "Boating").rank == 1
    assert table.edit(table.ana, persona, "heritage", heritage="merochasan").build == once.build


def test_a_heritage_asks_for_its_picks_and_subjects(table):
    persona = table.draft(table.ana, heritage="telrakan")
    assert len(persona.sheet.problems) == 3
    lore, language, pick = persona.sheet.questions
    assert "not one of" in refused(table, persona, "answer", slot=pick.slot, answer="skill|swords")
    for question, answer in ((lore, "Hill"), (language, "Telrakan"), (pick, "skill|craft|Farming")):
        persona = table.edit(table.ana, persona, "answer", slot=question.slot, answer=answer)
    held = {row.name: row.rank for row in persona.sheet.skills if row.rank}
    assert held == {"Craft: Farming": 3, "Hill Lore": 5, "Language: Telrakan": 5}
    assert (persona.sheet.problems, persona.sheet.bill.left) == ([], 133)


def test_a_vocation_costs_its_contents_and_is_taken_once(table, draft):
    for _ in range(2):
        persona = table.edit(table.ana, draft, "vocation", vocation="thief")
    assert persona.sheet.bill.left == 140 - 1 - 23 * 2
    assert table.edit(table.ana, draft, "vocation", vocation="thief", drop="true").build == draft.build


def test_ranks_from_templates_add_up_to_the_cap(table, draft):
    for name in ("Jockey", "Lancer"):
        table.guide.do(table.url("new-item", "vocations"), name=name, skills="Riding 6", Physique=2, price=1)
        persona = table.edit(table.ana, draft, "vocation", vocation=name.lower())
    assert (skill(persona, "Riding").rank, persona.sheet.pool("Physique")) == (10, 5)
    assert (persona.sheet.problems, persona.sheet.bill.left) == ([], 138)


@pytest.mark.parametrize(
    ("trait", "to", "cost"),
    [
        ("attribute|Insight", 2, 6),
        ("attribute|Physique", 1, 0),
        ("edge|Logic", 2, 2),
        ("edge|Logic", -2, 0),
        ("skill|craft|Ink", 3, 6),
        ("specialization|dodge||Arrows", 1, 1),
        ("renown", 2, 6),
        ("aspect|contacts", 3, 3),
        ("aspect|wealth", 2, 4),
        ("aspect|debt", 2, -2),
        ("aspect|illegitimate and unacknowledged", 1, -3),
    ],
)
def test_prices(table, draft, trait, to, cost):
    assert buy(table, draft, trait, to).sheet.bill.left == 140 - cost


@pytest.mark.parametrize(
    ("details", "numbers", "left"),
    [
        ({}, (6, 6, 156, 3), 130),
        ({"body": "Female"}, (5, 5, 125, 3), 130),
        ({"height": 7}, (6, 7, 169, 4), 128),
        ({"height": 5, "somatype": 4}, (6, 5, 137.5, 3), 132),
        ({"somatype": 2}, (4, 6, 90, 2), 130),
        ({"somatype": 10}, (6, 6, 300, 5), 130),
    ],
)
def test_the_body(table, details, numbers, left):
    sheet = table.edit(table.ana, table.draft(table.ana, heritage="merochasan"), "details", **details).sheet
    figure = sheet.figure
    assert (figure.frame, figure.height, figure.weight, figure.trauma_resistance) == numbers
    assert sheet.bill.left == left


def test_derived_numbers_show_where_they_came_from(table, draft):
    table.edit(table.ana, draft, "type-in", attributes="Physique (Strength) 3 (+2)")
    table.edit(table.ana, draft, "details", somatype=10)
    page = table.ana.read(draft.url("sheet"))
    assert "Frame 9 Twice Physique +6, Strength Edge +1, Heritage (Male) +2" in page
    assert "Weight 425 lb (Frame 9 + Height 8) × 25" in page
    assert "Coordination (Dexterity, Quickness) 2 (−2,−2)" in page


def test_a_row_shows_what_the_next_point_buys(table, draft):
    buy(table, draft, "skill|dodge", 3)
    table.guide.do(table.url("difficulty"), difficulty=10)
    assert "Dodge (U) Coordination 2d 49.0% → 62.0%" in table.ana.read(draft.url("step", "skills"))
    assert "Coordination 2 dice Dodge 49.0% → 61.5%" in table.ana.read(draft.url("step", "attributes"))
    table.guide.do(table.url("difficulty"), difficulty=11)
    assert "Dodge (U) Coordination 2d 34.0% → 49.0%" in table.ana.read(draft.url("step", "skills"))


@pytest.mark.parametrize(
    ("trait", "to", "note"),
    [
        ("attribute|Physique", 6, "Physique is 6. A 6 needs an Aspect that allows it."),
        ("attribute|Insight", 7, "Insight is 7. It stops at 6."),
        ("attribute|Aura", 0, "Aura is 0, and everyone has at least 1."),
        ("attribute|Faith", 1, "Faith must name its object."),
        ("edge|Logic", 3, "Logic is bought to +3, and Edges run from −2 to +2."),
        ("edge|Source", 1, "Source does nothing without Insight."),
        ("skill|riding", 11, "Riding is 11, and skills stop at 10."),
        ("specialization|dodge||Arrows", 1, "A Specialization needs Dodge at 1."),
        ("aspect|debt", 6, "Debt is 6, and it stops at 5."),
        ("renown", 47, "It spends 1 DP more than the 140 that it has."),
    ],
)
def test_a_broken_rule_is_a_note_and_not_a_wall(table, draft, trait, to, note):
    assert buy(table, draft, trait, to).sheet.problems == [note]
    assert note in table.ana.read(draft.url("sheet"))


def test_an_aspect_allows_a_six_in_the_attribute_that_it_names(table, draft):
    buy(table, draft, "attribute|Insight", 6)
    buy(table, draft, "attribute|Physique", 6)
    assert "names one Attribute" in refused(table, draft, "buy", trait="aspect|prodigy", subject="Luck", to=1)
    assert len(buy(table, draft, "aspect|prodigy", 1, subject="Aura").sheet.problems) == 1
    assert buy(table, draft, "aspect|prodigy", 1, subject="physique").sheet.problems == []


@pytest.mark.parametrize(("aspects", "pool"), [("", 3), ("Child of Legend 2", 5), ("Ill-Starred 1", 2)])
def test_aspects_change_the_myth_pool_and_it_starts_full(table, aspects, pool):
    persona = table.playing(table.ana, "Ilse", aspects=aspects)
    assert persona.sheet.myth_pool == persona.points["myth"] == pool


def test_a_skill_can_be_held_for_several_subjects(table, draft):
    assert "needs a subject" in refused(table, draft, "buy", trait="skill|language", to=1, add=1)
    for subject in ("Hssuga", "Telrakan"):
        persona = buy(table, draft, "skill|language", 1, subject=subject, add=1)
    again = refused(table, draft, "buy", trait="skill|language", subject="HSSUGA", to=1, add=1)
    assert again == "Language: Hssuga is already on the sheet."
    assert persona.sheet.bill.left == 136


def test_typing_in_from_paper(table):
    sheet = table.edit(
        table.ana,
        table.draft(table.ana, heritage="merochasan"),
        "type-in",
        attributes="coordination (Dexterity, Quickness) 4 (+1,+2), Physique (Constitution) 3 (−1)",
        skills="Dodge (U) 3\r\nMerochas Lore 6; Craft: Ink 2",
        aspects="Superstition (Undead) 2",
    ).sheet
    assert [sheet.pool(name) for name in ("Dexterity", "Quickness", "Constitution")] == [5, 6, 2]
    assert sheet.bill.left == 140 - 10 - (3 * 3 + 3) - (3 + 1 + 2) * 2


def test_typing_in_on_the_aria_scale(table, draft):
    typed = "Physique (Strength, Constitution) 7 (+3,-3); Aura 8"
    sheet = table.edit(table.ana, draft, "type-in", attributes=typed, aria="on").sheet
    assert str(sheet.attributes["Physique"]) == "Physique (Strength, Constitution) 4 (+2,-2)"
    assert sheet.pool("Aura") == 4


def test_one_unreadable_line_changes_nothing(table, draft):
    refusal = refused(
        table, draft, "type-in", attributes="Aura 3", skills="Flying 2\nDodge\nGuile 1\nGuile 2"
    )
    for cause in ("“Flying” is not among", "“Dodge” needs a rank", "“Guile 2” disagrees"):
        assert cause in refusal
    assert fresh(draft).build == draft.build


@pytest.mark.parametrize(
    "trait", ["attribute|Luck", "skill|flying", "spell|x", "specialization|swords||Sabre", "|"]
)
def test_what_no_page_offers_is_refused(table, draft, trait):
    assert refused(table, draft, "buy", trait=trait, to=1)


def test_only_its_player_and_the_guide_see_or_build_a_draft(table, draft):
    for person in (table.ben, table.outsider):
        assert person.get(draft.url("builder")).status_code == 404
        assert person.post(draft.url("edit", "concept", "details"), age=9).status_code == 404
    assert table.edit(table.guide, draft, "details", age=30).build.age == 30


def test_a_finished_sheet_takes_no_builder_edit(table):
    assert "in play" in refused(table, table.ilse, "buy", trait="skill|dodge", to=9)


def test_every_step_draws_before_anything_is_chosen(table):
    persona = table.begin(table.ana, "Ilse")
    for step in (
        "concept",
        "heritage",
        "vocations",
        "attributes",
        "skills",
        "aspects",
        "body",
        "notes",
        "review",
    ):
        assert "0 DP left" in table.ana.read(persona.url("step", step))
    assert text_of(table.ana.post(persona.url("finish"))) == "Give an age, under Concept. Choose a Heritage."
