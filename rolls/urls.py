from django.urls import path

from campaigns.urls import CAMPAIGN, game_routes

from .views import demo, guide, notes, table

urlpatterns = [
    *game_routes("rolls"),
    path(CAMPAIGN, table.table, name="table"),
    path(f"{CAMPAIGN}updates/", table.catch_up, name="catch-up"),
    path(f"{CAMPAIGN}earlier/", table.earlier, name="earlier"),
    path(f"{CAMPAIGN}note/", notes.add_note, name="table-note"),
    path(f"{CAMPAIGN}session/open/", guide.open_session, name="open-session"),
    path(f"{CAMPAIGN}session/end/", guide.end_session, name="end-session"),
    path(f"{CAMPAIGN}difficulty/", guide.difficulty, name="difficulty"),
    path(f"{CAMPAIGN}award/", guide.award, name="award"),
    path("demo/", demo.add_demo, name="add-demo"),
]
