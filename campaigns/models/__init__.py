from .accounts import SentForm, SignInLink, User
from .campaigns import Campaign, Invite
from .discord import DiscordPost, Webhook
from .journal import Note, NotePicture
from .log import Entry
from .printing import Pdf, PrintJob
from .seats import Seat
from .sessions import GameSession, NextSession, Reply
from .visibility import Audience
