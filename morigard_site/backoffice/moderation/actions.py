"""Reporting a player, and closing a case."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound, ValidationError

from collection.accounts.models import Erased, Player
from collection.core.batches import BATCH_SIZE, batched
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change
from matches.models import Seat

from .models import MAX_REPORTS_BY_ONE_PLAYER, Case, Decision, Report, ReportReason

NO_FLAG: dict[str, object] = {"signs": [], "suspect_wins": 0, "flagged_since": None, "flagged_until": None}


class ReportLimit(Refusal):
    default_code = "report_limit"
    default_detail = _("You have reported this player several times already. The moderators will look at them all.")


class CaseClosed(Refusal):
    default_code = "case_closed"
    default_detail = _("This case had been closed already, so nothing was done.")


@transaction.atomic
def report_player(
    reporter: Player, player_id: UUID, reason: str, text: str = "", match_id: UUID | None = None
) -> tuple[Report, bool]:
    """Add a report to the player's open case. Return it, and whether it is new. Locks both players."""
    if player_id == reporter.pk:
        raise ValidationError({"player": [_("You cannot report yourself.")]})
    _lock_both(reporter, player_id)
    if match_id and Seat.objects.filter(match=match_id, player__in=[reporter.pk, player_id]).count() < 2:
        raise ValidationError({"match": [_("Name a match that you and this player both played.")]})
    case, _created = Case.objects.get_or_create(player_id=player_id, closed_at=None)
    own = case.reports.filter(reporter=reporter)
    if same := own.filter(reason=reason, text=text, match=match_id).first():
        return same, False
    if own.count() >= MAX_REPORTS_BY_ONE_PLAYER:
        raise ReportLimit
    return case.reports.create(reporter=reporter, reason=reason, text=text, match_id=match_id), True


def _lock_both(reporter: Player, player_id: UUID) -> None:
    """Either may be erased while this waits for the lock."""
    if Player.objects.filter(pk=player_id).exists():
        Player.objects.lock(reporter.pk, player_id, even_erased=True)
    present = Player.objects.filter(pk__in=[reporter.pk, player_id], erased_at=None).values_list("pk", flat=True)
    if reporter.pk not in present:
        raise Erased
    if player_id not in present:
        raise NotFound(_("There is no such player."))


def cases_for(staff: Player) -> QuerySet[Case]:
    """Staff play too, and must not learn who reported them."""
    return Case.objects.exclude(player=staff)


def lock_reports(*reports: QuerySet[Report]) -> None:
    """By id, since a report can be changed under its reporter's lock and under the reported player's."""
    ids = [pk for some in reports for pk in some.values_list("pk", flat=True)]
    for batch in batched(sorted(ids), BATCH_SIZE):
        list(Report.objects.filter(pk__in=batch).order_by("pk").select_for_update().values_list("pk"))


@contextmanager
def closing_case(
    case: Case, decision: Decision, *, staff: Player, note: str = "", last_report: int = 0, saw_flag: bool = False
) -> Iterator[None]:
    """Close the case, in one transaction with the rename or the ban that the block makes.

    What the decision does not answer goes to a new case. A dismissal answers only what staff have seen: the reports up
    to `last_report`, and the flag if they `saw_flag`. Locks the player, then the reports that move.
    """
    with transaction.atomic():
        Player.objects.lock(case.player_id, even_erased=True)
        current = Case.objects.filter(pk=case.pk, closed_at=None).first()
        if current is None:
            raise CaseClosed
        yield
        Case.objects.filter(pk=case.pk).update(decision=decision, closed_at=timezone.now(), closed_by=staff, note=note)
        if decision == Decision.DISMISSED:
            _reopen(current, current.reports.filter(pk__gt=last_report), with_flag=not saw_flag)
        elif decision == Decision.RENAMED:
            _reopen(current, current.reports.exclude(reason=ReportReason.NAME), with_flag=True)
        changes = {Case._meta.get_field("decision").verbose_name: (None, decision)}
        # The note is not logged: it may name a reporter, and staff can read their own account's history.
        record_change(staff, Topic.MODERATION, case.player, changes, action=_("Case closed"))


def _reopen(closed: Case, reports: QuerySet[Report], *, with_flag: bool) -> None:
    flag = {name: getattr(closed, name) for name in NO_FLAG} if with_flag and closed.signs else {}
    if flag:
        Case.objects.filter(pk=closed.pk).update(**NO_FLAG)
    if flag or reports.exists():
        lock_reports(reports)
        reports.update(case=Case.objects.create(player_id=closed.player_id, opened_at=closed.opened_at, **flag))
