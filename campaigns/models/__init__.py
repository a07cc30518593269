from .accounts import SignInLink, User
from .campaigns import Campaign, GameSession, Invite, Seat
from .log import Entry

__all__ = ["Campaign", "Entry", "GameSession", "Invite", "Seat", "SignInLink", "User"]
