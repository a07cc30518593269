"""The background task that empties a campaign's outbox: in order, and one message at a time."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator

from toolkit import jobs
from toolkit.refusals import Refusal

from ..acts import Act, act, fresh_key, writing
from ..entries import DiscordFailure
from ..models import Audience, Campaign, DiscordPost, Seat, Webhook
from . import client

# The last is repeated for as long as anything waits.
RETRY_SECONDS = (2, 10, 60, 300, 900)
# One dropped connection or one pause is not worth the guide's attention.
FAILURES_TO_REPORT = 2
# If a worker dies while it posts, another may take over after this.
CLAIM = timedelta(seconds=6 * client.TIMEOUT_SECONDS)
LINES_A_MESSAGE = 100
QUOTED = 60
RECAP = "recap"
"""The kind of entry that tells of a published recap."""
STALE = timedelta(days=1)


@jobs.task
def deliver(campaign_id: int) -> None:
    if not settings.DISCORD_URL or not (claimed := _claim(campaign_id)):
        return
    webhook, posts = claimed
    answer = client.post(webhook.path, "\n".join(post.text for post in posts), webhook.campaign.name)
    failures = 0 if answer.delivered or answer.refused else webhook.failures + 1
    pause = max(answer.pause, RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1] if failures else 0)
    reported = answer.failure if answer.final or failures >= FAILURES_TO_REPORT else ""
    sent = DiscordPost.objects.filter(pk__in=[post.pk for post in posts])
    with writing():
        # Locked first, as an act does. The guide may have replaced the webhook meanwhile.
        Campaign.objects.select_for_update().filter(pk=campaign_id).exists()
        is_current = Webhook.objects.filter(pk=campaign_id, path=webhook.path).update(
            path=answer.new_path or webhook.path,
            quiet_until=timezone.now() + timedelta(seconds=0 if answer.final else pause),
            failures=failures,
            failure=reported,
            delivered_at=timezone.now() if answer.delivered else webhook.delivered_at,
        )
        is_left_out = answer.refused and is_current and len(posts) == 1
        if answer.delivered or is_left_out:
            sent.delete()
        elif answer.refused:
            sent.update(goes_alone=True)
        if answer.final and is_current:
            Campaign.objects.filter(pk=campaign_id).update(posts_to_discord=False)
    if is_left_out:
        _tell_the_guides(campaign_id, f"{answer.failure} Left out: {_named(posts[0])}")
    elif is_current and reported and (answer.final or not webhook.failure):
        _tell_the_guides(campaign_id, f"{reported} {'Posting has stopped.' if answer.final else ''}")
    # Even with nothing waiting: a post that is queued during the pause has no one else to send it.
    if not answer.final and (pause or webhook.waiting.exists()):
        jobs.start(deliver, campaign_id, after=pause + 0.1 if pause else 0)


def _named(post: DiscordPost) -> str:
    """A line on a card is not quoted, as its writer may yet take it back."""
    card = post.entry and post.entry.root
    return f"{'a line under ' if card else ''}“{Truncator(card.text if card else post.text).chars(QUOTED)}”"


def resume() -> None:
    """Sends what waits in any campaign, since a restart forgets the tries that were to come."""
    for campaign_id in DiscordPost.objects.values_list("webhook", flat=True).distinct():
        jobs.start(deliver, campaign_id)


def _claim(campaign_id: int) -> tuple[Webhook, list[DiscordPost]] | None:
    """The webhook, now this task's alone, and as many of its posts as fit one message."""
    now = timezone.now()
    posting = Webhook.objects.filter(campaign__posts_to_discord=True, campaign__deleted_at=None)
    ready = posting.filter(pk=campaign_id, quiet_until__lte=now)
    with writing():
        if not (webhook := ready.select_related("campaign").select_for_update(of=["self"]).first()):
            return None
        drop_unwanted(webhook)
        posts: list[DiscordPost] = []
        room = client.MESSAGE_LIMIT + 1
        for post in webhook.waiting.order_by("pk")[:LINES_A_MESSAGE]:
            room -= client.length_of(post.text) + 1
            if room < 0 or (posts and posts[0].goes_alone):
                break
            posts.append(post)
        if not posts:
            return None
        webhook.quiet_until = now + CLAIM
        webhook.save(update_fields=["quiet_until"])
    return webhook, posts


def _tell_the_guides(campaign_id: int, failure: str) -> None:
    guides = Seat.objects.present().filter(campaign=campaign_id, role=Seat.Role.GUIDE)
    # An archived or deleted campaign has no table to tell.
    with suppress(Refusal, Seat.DoesNotExist):
        _report(guides.earliest("pk"), fresh_key(), failure.strip())


@act
def _report(act: Act, failure: str) -> None:
    act.log(DiscordFailure(), failure)


def drop_unwanted(webhook: Webhook) -> None:
    """Asked just before sending: a post may have waited while what it tells of was taken back."""
    is_recap, is_fresh = Q(entry__kind=RECAP), Q(queued_at__gte=timezone.now() - STALE)
    wanted = webhook.waiting.filter(
        # An amendment shows only where the card that holds it does.
        *(
            Q((path, None)) | Q((f"{path}__audience", Audience.TABLE))
            for path in ("entry", "entry__amends", "entry__root")
        ),
        (Q(entry=None) & is_fresh)
        | (is_recap & Q(webhook__posts_recaps=True))
        | (~is_recap & is_fresh & Q(webhook__posts_rolls=True)),
    )
    webhook.waiting.exclude(pk__in=wanted).delete()


def send_soon(campaign: Campaign) -> None:
    transaction.on_commit(partial(jobs.start, deliver, campaign.pk), robust=True)
