from django.urls import path

from campaigns.urls import CAMPAIGN
from personas.urls import PERSONA

from .views import campaign_files, sheet_files

urlpatterns = [
    path("import/", campaign_files.import_campaign, name="import-campaign"),
    path(f"{CAMPAIGN}export/", campaign_files.export_campaign, name="export-campaign"),
    path(f"{CAMPAIGN}personas/import/", sheet_files.import_persona, name="import-persona"),
    path(f"{PERSONA}export/", sheet_files.export_persona, name="export-persona"),
    path("account/downloads/", campaign_files.downloads, name="downloads"),
    path("account/downloads/<int:seat_id>/", campaign_files.download_own, name="download-own"),
]
