from django.urls import path

from campaigns.urls import CAMPAIGN

from .views import calls, corrections, fights, guide_controls, npcs, rolling, table, talk

CARD = f"{CAMPAIGN}cards/<int:number>/"
FIGHT = f"{CAMPAIGN}fight/"
NPC = f"{CAMPAIGN}npcs/<int:persona_id>/"

urlpatterns = [
    path(CAMPAIGN, table.table, name="table"),
    path(f"{CAMPAIGN}updates/", table.catch_up, name="catch-up"),
    path(f"{CAMPAIGN}earlier/", table.earlier, name="earlier"),
    path(f"{FIGHT}start/", fights.start, name="fight-start"),
    path(f"{FIGHT}join/", fights.join, name="fight-join"),
    path(f"{FIGHT}opponents/", fights.opponents, name="fight-opponents"),
    path(f"{FIGHT}round/end/", fights.end_round, name="fight-end-round"),
    path(f"{FIGHT}round/undo/", fights.undo_round, name="fight-undo-round"),
    path(f"{FIGHT}end/", fights.end, name="fight-end"),
    path(f"{FIGHT}<int:persona_id>/", fights.fighter, name="fighter"),
    path(f"{FIGHT}<int:persona_id>/pause/", fights.pause, name="fighter-pause"),
    path(f"{FIGHT}<int:persona_id>/leave/", fights.leave, name="fighter-leave"),
    path(f"{FIGHT}<int:persona_id>/move/", fights.move, name="fighter-move"),
    path(f"{FIGHT}<int:persona_id>/done/", fights.end_turn, name="fighter-done"),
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
    path(f"{CAMPAIGN}session/reopen/", guide_controls.reopen_session, name="reopen-session"),
    path(f"{CAMPAIGN}session/open/", guide_controls.open_session, name="open-session"),
    path(f"{CAMPAIGN}session/end/", guide_controls.end_session, name="end-session"),
    path(f"{CAMPAIGN}difficulty/", guide_controls.difficulty, name="difficulty"),
    path(f"{CAMPAIGN}award/", guide_controls.award, name="award"),
    path(f"{CAMPAIGN}npcs/new/", npcs.create, name="new-npc"),
    path(NPC, npcs.edit, name="npc"),
    path(f"{NPC}extras/", npcs.add_extras, name="npc-extras"),
    path(f"{NPC}hidden/", npcs.set_hidden, name="npc-hidden"),
    path(f"{NPC}put-away/", npcs.put_away, name="npc-put-away"),
]
