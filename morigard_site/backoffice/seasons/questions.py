"""What is asked before a season is saved."""

from django.forms import ModelForm
from django.utils import timezone
from django.utils.translation import gettext as _

from collection.core.admin_questions import Question
from matches.ladder.repeats import monthly_dates
from matches.models import Season, SeasonStatus

from ...messaging.admin.wording import describe_time
from .prize_forms import PrizeFormSet, stored_status
from .wording import describe_dates, describe_format, describe_total, every_place


def saving_question(form: ModelForm[Season], prizes: PrizeFormSet) -> Question | None:
    """A new name alone asks nothing."""
    season, now = form.instance, timezone.now()
    if set(form.changed_data) <= {"loaded", "name_en", "name_ru"} and not prizes.has_changed():
        return None
    effects = [_("Dates: %(dates)s.") % {"dates": describe_dates(season)}, describe_format(season.hand_format)]
    if places := every_place(prizes.prizes_to_be()):
        facts = {"count": len(places), "total": describe_total(places)}
        effects.append(_("Prize places in both modes together: %(count)d. They get %(total)s in all.") % facts)
    else:
        effects.append(_("There are no prizes and no badges."))
    if season.repeats_monthly and not hasattr(season, "repeat"):
        dates = monthly_dates(season.first_starts_at or season.starts_at, season.first_ends_at or season.ends_at)
        start, end = next(
            (describe_time(start), describe_time(end)) for start, end in dates if start > season.starts_at
        )
        effects.append(_("It repeats every month, next from %(start)s to %(end)s.") % {"start": start, "end": end})

    if stored_status(season) != SeasonStatus.ANNOUNCED:
        if season.ends_at <= now:
            effects.append(_("Duels that are running still count. The season cannot be opened again."))
            return Question(_("End the season now?"), effects, _("End the season"))
        effects.append(_("Players see the change at once."))
        return Question(_("Change the running season?"), effects, _("Save the season"))
    effects.append(_("Once it has begun, it cannot be deleted, and its start and format cannot change."))
    if season.starts_at <= now:
        return Question(_("Start the season now?"), effects, _("Start the season"))
    effects.append(_("Players see the announcement at once."))
    return Question(_("Announce the season?"), effects, _("Save the season"))
