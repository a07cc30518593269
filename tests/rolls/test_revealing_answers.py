"""Where one roll is drawn on another's card, each is a secret of its own."""

import pytest

from tests.support.gieden import GiedenTable


@pytest.fixture
def table(db):
    return GiedenTable()


@pytest.mark.parametrize("answer", ["gieden-dodge", "gieden-take-hit"])
def test_revealing_an_attack_keeps_a_hidden_targets_answer_secret(table, answer):
    terrence, target = table.terrence, table.playing(table.guide, "Zyxxo")
    type(target).objects.filter(pk=target.pk).update(is_npc=True)
    table.ana.do(
        terrence.url("gieden-attack"),
        test="skill|fistfight",
        target=target.pk,
        faces="9 9 9",
        secrecy="private",
    )
    attack = table.newest("attack")
    table.guide.do(target.url("npc-hidden"))
    table.guide.do(target.url(answer, attack.number))
    answered = table.campaign.entries.latest("number")

    table.ana.do(table.url("reveal", attack.number))

    answered.refresh_from_db()
    assert (answered.amends, answered.audience) == (attack, "guides")
    assert "3 successes" in table.ben.read(table.url("table"))


def test_revealing_a_dodge_does_not_open_the_secret_attack_that_it_answers(table):
    table.guide.do(table.url("new-npc"), name="Zyxxo", count=2, ratings="Strength 2; Dexterity 2")
    one, other = table.campaign.personas.order_by("pk")
    table.guide.do(one.url("gieden-attack"), test="stat|Strength", target=other.pk, faces="9 9")
    table.guide.do(other.url("gieden-dodge", table.newest("attack").number))
    assert "Reveal that one first" in table.guide.refused(table.url("reveal", table.newest("dodge").number))
