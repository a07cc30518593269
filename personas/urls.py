from django.urls import path

from campaigns.urls import CAMPAIGN

from .views import (
    builder_and_advance,
    differences,
    library,
    lifecycle,
    notes_and_portraits,
    rules,
    sheets,
    spreadsheets,
)

PERSONA = f"{CAMPAIGN}personas/<int:persona_id>/"
SHELF = f"{CAMPAIGN}library/<slug:slug>/"

urlpatterns = [
    path(f"{CAMPAIGN}personas/", sheets.personas, name="personas"),
    path(f"{CAMPAIGN}personas/new/", lifecycle.begin, name="begin"),
    path(f"{CAMPAIGN}personas/differences/", differences.differences, name="differences"),
    path(PERSONA, sheets.sheet, name="sheet"),
    path(f"{PERSONA}history/", sheets.history, name="history"),
    path(f"{PERSONA}build/", builder_and_advance.step, name="builder"),
    path(f"{PERSONA}build/<slug:step>/", builder_and_advance.step, name="step"),
    path(f"{PERSONA}build/<slug:step>/<slug:edit>/", builder_and_advance.edit, name="edit"),
    path(f"{PERSONA}advance/", builder_and_advance.advancement, name="advancement"),
    path(f"{PERSONA}notes/", notes_and_portraits.notes, name="notes"),
    path(f"{PERSONA}notes/before/<int:number>/", notes_and_portraits.restore_note, name="restore-note"),
    path(f"{PERSONA}name/", notes_and_portraits.rename, name="rename"),
    path(f"{PERSONA}portrait/", notes_and_portraits.change_portrait, name="change-portrait"),
    path(f"{PERSONA}portrait/<slug:digest>.jpg", notes_and_portraits.portrait, name="portrait"),
    path(f"{PERSONA}finish/", lifecycle.finish, name="finish"),
    path(f"{PERSONA}approve/", lifecycle.approve, name="approve"),
    path(f"{PERSONA}send-back/", lifecycle.send_back, name="send-back"),
    path(f"{PERSONA}copy/", lifecycle.copy, name="copy"),
    path(f"{PERSONA}retire/", lifecycle.retire, name="retire"),
    path(f"{PERSONA}bring-back/", lifecycle.bring_back, name="bring-back"),
    path(f"{PERSONA}hand-over/", lifecycle.hand_over, name="hand-over"),
    path(f"{CAMPAIGN}rules/", rules.reference, name="rules"),
    path(f"{CAMPAIGN}rules/house/", rules.house_rules, name="house-rules"),
    path(f"{CAMPAIGN}library/", library.shelf, name="library"),
    path(f"{CAMPAIGN}library/copy/", library.copy_library, name="copy-library"),
    path(SHELF, library.shelf, name="shelf"),
    path(f"{SHELF}import/", spreadsheets.import_shelf, name="import"),
    path(f"{SHELF}export.<slug:suffix>", spreadsheets.export_shelf, name="export"),
    path(f"{SHELF}new/", library.item, name="new-item"),
    path(f"{SHELF}<int:item_id>/", library.item, name="item"),
    path(f"{SHELF}<int:item_id>/state/", library.set_state, name="item-state"),
    path(f"{SHELF}<int:item_id>/copy/", library.copy_item, name="copy-item"),
]
