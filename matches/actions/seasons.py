"""A season's course. Seasons change under the queue's lock, which a duel holds as it begins."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from uuid import UUID

import orjson
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.core.clock import trusted_now
from collection.core.refusals import Refusal

from ..ladder.prizes import has_contenders, winners_of
from ..ladder.repeats import monthly_dates
from ..ladder.seasons import running_duels, seasons_between
from ..models import Award, NamedLock, Prize, Season

CLOSING_CHECK = timedelta(seconds=5)

_REPEATED = ["name_en", "name_ru", "sets", "budget", "booster_set_id", "booster_value"]


class ConfirmedAlready(Refusal):
    default_code = "confirmed_already"
    default_detail = _("The winners had been confirmed already. Nothing was done again.")


class SeasonNotOver(Refusal):
    default_code = "season_not_over"
    default_detail = _("The winners can be confirmed once the season and all its duels have ended.")


class WinnersChanged(Refusal):
    default_code = "winners_changed"
    default_detail = _("The list of winners has changed. Look through it again, and then confirm.")


def lock_seasons() -> None:
    NamedLock.lock("queue")


@transaction.atomic
def advance_season(season_id: int) -> Season | None:
    """Schedule its repeat once it has begun, finish it if it has ended with no winners, and set when it is next due.

    A confirmed season stays due, for its prizes. None if it has been deleted. Locks the queue.
    """
    lock_seasons()
    if (season := Season.objects.filter(pk=season_id).first()) is None:
        return None
    now = timezone.now()
    needs_repeat = season.repeats_monthly and season.starts_at <= now and not hasattr(season, "repeat")
    repeat_waits = needs_repeat and not _schedule_repeat(season, now)
    if season.confirmed_at:
        return season
    if now < season.ends_at:
        season.reschedule(season.starts_at if now < season.starts_at else season.ends_at)
    elif running_duels(season).exists() or repeat_waits or trusted_now() < season.ends_at:  # the clock may be wrong
        season.reschedule(now + CLOSING_CHECK)
    else:
        season.reschedule(None)
        season.confirmed_at = None if has_contenders(season) else now
    season.save()
    return season


def _schedule_repeat(season: Season, now: datetime) -> bool:
    """It passes over the months that went by while the site was stopped, and those that another season has.

    False if it has to wait, because a month has gone by only if a jump of the clock is to be believed.
    """
    trusted = now if season.confirmed_at else trusted_now()  # a confirmed season does not fall due again
    season.first_starts_at = first_start = season.first_starts_at or season.starts_at
    season.first_ends_at = first_end = season.first_ends_at or season.ends_at
    season.save(update_fields=["first_starts_at", "first_ends_at"])
    start, end = next(
        (start, end)
        for start, end in monthly_dates(first_start, first_end)
        if start > season.starts_at and end > trusted and not seasons_between(start, end).exists()
    )
    if end <= now:
        return False
    repeat = Season.objects.create(
        **{name: getattr(season, name) for name in [*_REPEATED, "first_starts_at", "first_ends_at"]},
        previous=season,
        repeats_monthly=True,
        starts_at=start,
        ends_at=end,
        due_at=max(start, now),
    )
    prizes = season.prizes.values("mode", "first_place", "last_place", "coins", "boosters")
    Prize.objects.bulk_create(Prize(season=repeat, **prize) for prize in prizes)
    return True


def winners_digest(awards: Sequence[Award]) -> str:
    """A digest that differs if anyone's place or share does."""
    terms = [(str(each.player_id), each.mode, each.place, each.coins, each.boosters) for each in awards]
    return sha256(orjson.dumps(terms)).hexdigest()


@transaction.atomic
def store_awards(season_id: int, left_out: Collection[UUID], seen: str) -> list[Award]:
    """Finish the season, if its winners are still those of the digest `seen`. Locks the queue."""
    lock_seasons()
    season, now = Season.objects.get(pk=season_id), timezone.now()
    if season.confirmed_at:
        raise ConfirmedAlready
    if now < season.ends_at or running_duels(season).exists():
        raise SeasonNotOver
    awards = winners_of(season, left_out)
    if winners_digest(awards) != seen:
        raise WinnersChanged
    season.confirmed_at = now
    season.save(update_fields=["confirmed_at", *season.reschedule(now)])
    return Award.objects.bulk_create(awards)
