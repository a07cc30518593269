from campaigns.urls import CAMPAIGN

JOURNAL = f"{CAMPAIGN}journal/"
NOTE = f"{JOURNAL}<int:note_id>/"
