"""The Jinja environment, and what every template can call."""

from functools import cache
from typing import Any

import jinja2
from django.contrib.messages import get_messages
from django.templatetags.static import static

import rulebook
from campaigns.acts import fresh_key
from campaigns.card_views import render_card
from campaigns.models.journal import readers_label
from journal.kinds import heading_of
from journal.linking import TalkLinks
from journal.passages import as_seen
from journal.persona_pages import showing_shares_words
from personas import note_history
from toolkit import text
from toolkit.addresses import listens_to_networks, qr_code
from toolkit.text import digest_of
from toolkit.web import path_to
from transfer.backups.automatic import daily_failure


def environment(**options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    templates = jinja2.Environment(**options)
    templates.globals.update(
        url=path_to,
        static=cache(static),
        messages_for=get_messages,
        fresh_key=fresh_key,
        daily_backup_failure=daily_failure,
        digest_of=digest_of,
        qr_code=qr_code,
        listens_to_networks=listens_to_networks,
        render_card=render_card,
        rulebook=rulebook,
        talk_links=TalkLinks,
        readers_label=readers_label,
        kind_heading=heading_of,
        as_table_reads=as_seen,
        showing_shares_words=showing_shares_words,
    )
    templates.filters.update(
        signed=text.signed,
        number=text.number,
        percent=text.percent,
        counted=text.counted,
        note_save=note_history.save_in,
        other_changes=note_history.other_changes,
        day=text.day,
        direction=text.direction,
        moment=text.moment,
    )
    return templates
