"""The Jinja environment, and what every template can call."""

from functools import cache
from typing import Any

import jinja2
from django.contrib.messages import get_messages
from django.templatetags.static import static

from campaigns import formats, markdown
from campaigns.acts import fresh_key
from campaigns.addresses import listens_to_networks, qr_code
from campaigns.cards import render_card
from campaigns.digests import digest_of
from campaigns.fragments import remembered
from campaigns.games import GAMES
from campaigns.paths import path_to
from personas import note_history
from rolls.calls import standing_of

from .backups.automatic import daily_failure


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
        remembered=remembered,
        render_card=render_card,
        standing_of=standing_of,
        rulebook={key: game.module("rulebook") for key, game in GAMES.items()},
    )
    templates.filters.update(
        signed=formats.signed,
        number=formats.number,
        percent=formats.percent,
        counted=formats.counted,
        markdown=markdown.as_html,
        note_save=note_history.save_in,
        other_changes=note_history.other_changes,
        day=formats.day,
        direction=formats.direction,
        moment=formats.moment,
    )
    return templates
