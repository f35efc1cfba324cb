"""A season's terms in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from collection.catalog.models import CardSet
from matches.ladder.prizes import prizes_by_place
from matches.models import Award, Mode, Prize, Season
from matches.models.formats import HandFormat

from ...messaging.admin.wording import describe_coins, describe_time


def describe_dates(season: Season) -> str:
    return f"{describe_time(season.starts_at)} – {describe_time(season.ends_at)}"


def describe_sets(codes: list[str]) -> str:
    return ", ".join(map(str, CardSet.objects.filter(pk__in=codes))) if codes else _("every set")


def describe_format(hand_format: HandFormat) -> str:
    budget = _("no limit") if hand_format.budget is None else hand_format.budget
    return _("Sets allowed: %(sets)s. Budget: %(budget)s.") % {
        "sets": describe_sets(list(hand_format.sets)),
        "budget": budget,
    }


def describe_total(gifts: Iterable[Prize | Award]) -> str:
    coins = boosters = 0
    for gift in gifts:
        coins, boosters = coins + gift.coins, boosters + gift.boosters
    parts = [describe_coins(coins)] if coins else []
    if boosters:
        parts.append(ngettext("%(count)d booster", "%(count)d boosters", boosters) % {"count": boosters})
    return " + ".join(parts) or _("only a badge")


def every_place(prizes: Iterable[Prize]) -> list[Prize]:
    """A prize once for each place and mode that wins it."""
    prizes = list(prizes)
    return [prize for mode in Mode.values for prize in prizes_by_place(prizes, mode).values()]


def describe_prize(prize: Prize) -> str:
    mode = f" ({prize.get_mode_display()})" if prize.mode else ""
    return f"{prize}{mode}: {describe_total([prize])}"
