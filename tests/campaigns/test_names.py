"""What shows as nothing is no name, and makes no second name."""

import json

import pytest
from django.test import Client

from campaigns.account_forms import NewAccountForm
from campaigns.models import User
from games.geoza.models import Skill
from tests.geoza_site.running import ROOT
from tests.support.geoza import ROLL_A
from tests.transfer.files import Unpacked, downloaded, import_campaign, import_persona
from toolkit.forms import LineField

INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u00ad\u202e\u200e\u3164\u115f\ufe0f\u034f\u180e\U000e0041\x01\x7f"


@pytest.mark.parametrize("unseen", INVISIBLE, ids=ascii)
def test_an_invisible_character_counts_as_nothing(unseen):
    field = LineField(required=False)
    assert field.clean(f"{unseen * 2} \u2800{unseen}") == ""
    assert field.clean(f"{unseen}An{unseen}a {unseen} 2{unseen}") == "Ana 2"


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "۱۰\u200cام",
        "क्\u200dष क्\u200cष",
        "അവന്\u200d",
        "ශ්\u200dරී",
        "র\u200d্যাব",
        "ภาษา\u200bไทย",
        "ᠬᠠᠷ\u180eᠠ",
        "葛\U000e0100城",
        "🧙🏽\u200d♀\ufe0f 👨\u200d👩\u200d👧 🏳\ufe0f\u200d🌈 1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
    ids=ascii,
)
def test_joiners_that_spell_something_stay(name):
    assert LineField().clean(f"\u200b{name}\u200b") == name


def test_no_form_takes_an_invisible_name(table):
    for path in (table.url("rename-campaign"), table.url("begin"), table.ilse.url("rename")):
        assert "required" in table.guide.refused(path, name="\u200b")
    skills = Skill.objects.count()
    for name in ("\u200b", "Dod\u200bge"):
        table.guide.post(table.url("new-item", "skills"), name=name, rolls_on="Aura")
        assert Skill.objects.count() == skills
    for name in ("\u200b", "Ana\u200d"):
        assert list(NewAccountForm({"name": name, "password": "a long phrase"}).errors) == ["name"]


@pytest.mark.parametrize("stored", ["Ivo", "Ivo\u200b"], ids=ascii)
def test_a_name_pasted_as_at_signing_up_signs_in(db, stored):
    User.objects.create_user(stored, "a long phrase")
    assert (
        Client().post("/sign-in/", {"username": "Ivo\u200b", "password": "a long phrase"}).status_code == 302
    )


def test_a_stored_skill_with_an_invisible_character_is_still_bought_and_rolled(table):
    Skill.objects.filter(campaign=table.campaign, key="dodge").update(key="dod\u200bge", name="Dod\u200bge")
    table.guide.do(table.url("new-item", "skills"), name="Restock", rolls_on="Aura")
    hero = table.edit(table.ana, table.draft(table.ana), "buy", trait="skill|dod\u200bge", to=2)
    table.ana.do(hero.url("finish"))
    rolled = table.roll(table.ana, hero, **ROLL_A | {"test": "skill|dod\u200bge", "faces": ""})
    assert rolled.data["test"] == "Dod\u200bge"


def test_files_with_invisible_names_open_with_visible_ones(table):
    sheet = json.loads((ROOT / "tests/fixtures/geoza-v1.geoza-persona.json").read_text())
    content = json.dumps(sheet | {"name": "\u200b"}).encode()
    assert import_persona(table.guide, table.campaign, content).name == "Unnamed"
    file = Unpacked(downloaded(table.guide, table.url("export-campaign")))
    file["campaign"][0]["name"], file["persona"][0]["name"] = "\u200b", "Il\u200bse"
    campaign = import_campaign(table.outsider, file.packed())
    assert (campaign.name, campaign.personas.get().name) == ("Unnamed", "Ilse")
