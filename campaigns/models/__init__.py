from .accounts import SignInLink, User
from .campaigns import Campaign, GameSession, Invite, Seat
from .log import Audience, Entry

__all__ = ["Audience", "Campaign", "Entry", "GameSession", "Invite", "Seat", "SignInLink", "User"]
