from django.urls import path

from campaigns.urls import CAMPAIGN
from journal.addresses import NOTE

from .views import finding, mentions, recaps, search, sessions, statistics

SESSION = f"{CAMPAIGN}sessions/<int:number>/"

urlpatterns = [
    path(f"{CAMPAIGN}sessions/", sessions.sessions, name="sessions"),
    path(f"{CAMPAIGN}sessions/between/", sessions.session_log, name="between-sessions"),
    path(SESSION, sessions.session_log, name="session-log"),
    path(f"{SESSION}recap/", recaps.recap, name="recap"),
    path(f"{SESSION}recap.md", recaps.download, name="recap-markdown"),
    path(f"{SESSION}recap/edit/", recaps.edit, name="edit-recap"),
    path(f"{SESSION}recap/draft/", recaps.fresh_draft, name="fresh-draft"),
    path(f"{SESSION}recap/withdraw/", recaps.withdraw, name="withdraw-recap"),
    path(f"{SESSION}recap/history/", recaps.history, name="recap-history"),
    path(f"{SESSION}recap/history/<int:version_id>/", recaps.restore, name="restore-recap"),
    path(f"{SESSION}missed/", sessions.missed, name="missed"),
    path(f"{NOTE}mentions/", mentions.mentions, name="note-mentions"),
    path(f"{CAMPAIGN}search/", finding.search, name="search"),
    path(f"{CAMPAIGN}log/", search.log, name="log"),
    path(f"{CAMPAIGN}log/skills/", search.skills, name="log-skills"),
    path(f"{CAMPAIGN}log.csv", search.download, name="log-csv"),
    path(f"{CAMPAIGN}dice/", statistics.record, name="dice"),
    path(f"{CAMPAIGN}odds/", statistics.odds, name="odds"),
]
