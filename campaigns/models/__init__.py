from .accounts import SignInLink, User
from .campaigns import Campaign, Invite, Seat
from .discord import DiscordPost, Webhook
from .journal import Note, NotePicture
from .log import Audience, Entry
from .sessions import GameSession, NextSession, Reply

__all__ = [
    "Audience",
    "Campaign",
    "DiscordPost",
    "Entry",
    "GameSession",
    "Invite",
    "NextSession",
    "Note",
    "NotePicture",
    "Reply",
    "Seat",
    "SignInLink",
    "User",
    "Webhook",
]
