"""How today's draft differs from the one that a report played."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.catalog.changes import compare
from collection.catalog.draft import Drafts
from collection.catalog.wording import some_of

from ..actions.reports import as_played, cards_to_play
from ..actions.suggested_values import with_suggested_values
from ..models import BalanceReport
from .verdict_text import Line


def changes_since(report: BalanceReport, drafts: Drafts) -> Line | None:
    """The report's own suggestion does not count once it is applied, since the report has measured that too."""
    if report.set_code not in drafts.sets:
        return Line(_("This set has been deleted since the report."), alarm=True)
    played = with_suggested_values(report, report.cards) if report.applied_at else report.cards
    changes = compare(played, cards_to_play(drafts, report.set_code))
    if names := [
        change.card.name(get_language())
        for change in changes
        if not (change.before and change.after) or as_played([change.before]) != as_played([change.after])
    ]:
        message = _("The draft has changed since this report, so its figures may no longer hold: %(cards)s.")
        return Line(message % {"cards": some_of(names)}, alarm=True)
    if changes:
        return Line(_("The draft has changed since this report, but only in names, lore or pictures."))
    return None
