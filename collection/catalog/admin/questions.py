"""What the review's buttons ask before they act."""

from django.utils import dateformat, timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.core.admin_questions import Question
from collection.core.rules import BOOSTER_SIZE

from ..changes import Change, Tally
from ..draft import last_changes
from ..models import CardSet
from ..publication import Publication
from ..wording import some_of

MAX_NAMED_CARDS = 10


def release_question(publication: Publication, card_set: CardSet) -> Question:
    size, start = len(publication.sets[card_set.code]), card_set.on_sale_from
    figures = {"cards": size, "boosters": size // BOOSTER_SIZE, "price": card_set.price}
    effects = [
        _("Every player sees the set at once. Cards: %(cards)d, boosters: %(boosters)d, price of each: %(price)d.")
        % figures,
        _("It goes on sale on %(time)s.") % {"time": dateformat.format(timezone.localtime(start), "j E Y, H:i")}
        if start and start > timezone.now()
        else _("It goes on sale at once."),
        _("A released set cannot be withdrawn or deleted, and its first sale fixes its cards’ codes and races."),
    ]
    if others := [change for change in publication.changes if change.card.set != card_set.code]:
        effects += [
            _("The changes to the other sets are published too. %(tally)s.") % {"tally": Tally.of(others)},
            _name_cards(others),
        ]
    return Question(_("Release the set “%(set)s”?") % {"set": card_set}, effects, _("Release the set"))


def rollback_question(rollback: Publication) -> Question:
    effects = [
        _("Every player gets these changes at once. %(tally)s.") % {"tally": rollback.tally},
        _name_cards(rollback.changes),
        _("The draft has unpublished changes, and stays as it is.")
        if rollback.drafts_kept
        else _("The draft goes back too."),
    ]
    title = _("Roll back to release %(version)d?") % {"version": rollback.live_version - 1}
    return Question(title, effects, _("Roll back"))


def discard_question(publication: Publication) -> Question:
    last = last_changes(change.card for change in publication.changes)
    authors = {change.author or _("command line") for change in last.values()}
    effects = [
        _("These unpublished changes will be lost. %(tally)s.") % {"tally": publication.tally},
        _name_cards(publication.changes),
        _("Last changed by: %(authors)s. This cannot be undone.") % {"authors": ", ".join(sorted(authors))},
    ]
    return Question(_("Discard the draft?"), effects, _("Discard the changes"))


def _name_cards(changes: list[Change]) -> str:
    names = [change.card.name(get_language()) for change in changes]
    return _("Cards affected: %(cards)s.") % {"cards": some_of(names, MAX_NAMED_CARDS)}
