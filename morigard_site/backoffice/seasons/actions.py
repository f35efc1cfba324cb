"""Confirming a season's winners, and sending their prizes."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.due_work import enqueue_on_commit
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change
from collection.inbox.models import Message
from matches.actions.seasons import store_awards
from matches.models import Award, Mode, Season

from ...messaging.actions import send_to_player
from ...messaging.notices import in_both_languages


@transaction.atomic
def confirm_winners(season: Season, left_out: Collection[Player], seen: str, staff: Player) -> None:
    """Store the awards, which a job then sends. `seen` is the digest of the list that staff saw. Locks the queue."""
    awards = store_awards(season.pk, [player.pk for player in left_out], seen)
    totals = {
        _("winners"): (None, len(awards)),
        _("coins"): (None, sum(award.coins for award in awards)),
        _("sealed boosters"): (None, sum(award.boosters for award in awards)),
    }
    record_change(staff, Topic.SEASON, season, totals, action=_("Winners confirmed"))
    for player in left_out:
        record_change(staff, Topic.SEASON, season, action=_("Left out of the winners"), player=player)
    advance_on_commit(season)


def advance_on_commit(season: Season) -> None:
    enqueue_on_commit("morigard_site.backoffice.seasons.tasks.advance", season.pk)


def send_prizes(season: Season) -> None:
    """Each goes in a transaction of its own, so that a long list keeps no player waiting."""
    for award in season.awards.filter(sent_at=None).select_related("player").order_by("place", "pk"):
        _send(award)
        season.extend_lease()
    season.save(update_fields=season.reschedule(None))


@transaction.atomic
def _send(award: Award) -> None:
    """The award's cause lets only one message through. Locks as `send_to_player` does."""
    send_to_player(award.player, _message_for(award), cause=award.cause)
    Award.objects.filter(pk=award.pk, sent_at=None).update(sent_at=timezone.now())


def _message_for(award: Award) -> Message:
    season = award.season
    facts = {"season": season, "place": award.place, "mode": Mode(award.mode).label, "rating": award.points}
    message = Message(
        **in_both_languages("title", _("%(season)s: place %(place)d"), **facts),
        **in_both_languages(
            "body",
            _(
                "Congratulations! You took place %(place)d with a rating of %(rating)d (mode: %(mode)s). "
                "The season's badge is on your profile."
            ),
            **facts,
        ),
        coins=award.coins,
    )
    if award.boosters:
        message.boosters, message.booster_value = award.boosters, season.booster_value
        message.card_set_id = season.booster_set_id
    return message
