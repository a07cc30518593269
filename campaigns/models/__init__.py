from .accounts import SentForm, SignInLink, User
from .campaigns import Campaign, Invite, Seat
from .discord import DiscordPost, Webhook
from .journal import Note, NotePicture
from .log import Audience, Entry
from .printing import Pdf, PrintJob
from .sessions import GameSession, NextSession, Reply
