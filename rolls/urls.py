from django.urls import include, path

from campaigns.urls import CAMPAIGN, game_routes

from .views import calls, corrections, guide, npcs, rolling, table, talk

CARD = f"{CAMPAIGN}cards/<int:number>/"
NPC = f"{CAMPAIGN}npcs/<int:persona_id>/"

urlpatterns = [
    *game_routes(),
    path(CAMPAIGN, table.table, name="table"),
    path(f"{CAMPAIGN}updates/", table.catch_up, name="catch-up"),
    path(f"{CAMPAIGN}earlier/", table.earlier, name="earlier"),
    path(f"{CAMPAIGN}fight/", include("rolls.fights.urls")),
    path(f"{CAMPAIGN}note/", talk.add_note, name="table-note"),
    path(f"{CAMPAIGN}pool/", rolling.pool, name="pool"),
    path(f"{CAMPAIGN}undo/", corrections.undo, name="undo"),
    path(CARD, corrections.card, name="card"),
    path(f"{CARD}again/", rolling.roll_again, name="roll-again"),
    path(f"{CARD}void/", corrections.void, name="void"),
    path(f"{CARD}correct/", corrections.correct, name="correct"),
    path(f"{CARD}reveal/", corrections.reveal, name="reveal"),
    path(f"{CAMPAIGN}call/", calls.call, name="call"),
    path(f"{CAMPAIGN}oppose/", calls.oppose, name="oppose"),
    path(f"{CARD}withdraw/", calls.withdraw, name="withdraw-call"),
    path(f"{CARD}answer/<int:persona_id>/", calls.answer, name="answer"),
    path(f"{CAMPAIGN}session/reopen/", guide.reopen_session, name="reopen-session"),
    path(f"{CAMPAIGN}session/open/", guide.open_session, name="open-session"),
    path(f"{CAMPAIGN}session/end/", guide.end_session, name="end-session"),
    path(f"{CAMPAIGN}difficulty/", guide.difficulty, name="difficulty"),
    path(f"{CAMPAIGN}award/", guide.award, name="award"),
    path(f"{CAMPAIGN}npcs/new/", npcs.create, name="new-npc"),
    path(NPC, npcs.edit, name="npc"),
    path(f"{NPC}extras/", npcs.add_extras, name="npc-extras"),
    path(f"{NPC}hidden/", npcs.set_hidden, name="npc-hidden"),
    path(f"{NPC}put-away/", npcs.put_away, name="npc-put-away"),
]
