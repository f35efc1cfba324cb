"""What needs a look. It is read from the game's own rows, since it must be true now, and even if no task runs."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.apps import apps
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from boosters.payments.models import Payment, Status
from collection.accounts.models import Player
from collection.catalog.draft import read_drafts
from collection.core.due_work import DueWork
from matches.ladder.prizes import unconfirmed_seasons

from ....integrations.models import Webhook, WebhookDelivery
from ...moderation.actions import cases_for

OVERDUE_AFTER = timedelta(minutes=1)
FAILING_AFTER = 3  # attempts


class Notice(NamedTuple):
    text: str
    definition: str
    link: str = ""
    permission: str = ""  # that the link needs


def notices(staff: Player) -> Iterator[Notice]:
    if cases := cases_for(staff).filter(closed_at=None).count():
        yield Notice(
            _("Cases in the moderation queue: %(count)d") % {"count": cases},
            _("Players have reported these accounts, or their wins look like farming."),
            reverse("admin:moderation_case_changelist"),
            "moderation.view_case",
        )
    if held := Payment.objects.filter(status=Status.HELD, test=False).count():
        yield Notice(
            _("Held payments: %(count)d") % {"count": held},
            _("The money has come, and the player gets no coins until support credits the payment."),
            reverse("admin:payments_payment_changelist") + "?status__exact=held",
            "payments.view_payment",
        )
    for season in unconfirmed_seasons():
        yield Notice(
            _("“%(season)s” has ended, and its winners are not confirmed") % {"season": season},
            _("They get no prizes until staff have looked through the list and confirmed it."),
            reverse("admin:matches_season_winners", args=[season.pk]),
            "matches.view_season",
        )
    if overdue := _overdue_work():
        yield Notice(
            _("Overdue work: %(kinds)s") % {"kinds": ", ".join(f"{kind} ({count})" for kind, count in overdue.items())},
            _("It is over a minute late, or is being tried for the third time or more. Tell whoever runs the server."),
        )
    long_failing = Q(disabled_at=None, failing_since__lt=timezone.now() - OVERDUE_AFTER)
    if troubled := Webhook.objects.filter(long_failing | Q(disabled_by_game=True)).count():
        yield Notice(
            _("Failing webhooks: %(count)d") % {"count": troubled},
            _("The receiver has accepted nothing for over a minute, or the game has given up and disabled it."),
            reverse("admin:integrations_webhook_changelist"),
            "integrations.view_webhook",
        )
    drafts = read_drafts()
    for code, card_set in drafts.sets.items():
        if (draft := drafts.of(code)).changes:
            facts = {"set": card_set.name(get_language()), "tally": draft.tally}
            yield Notice(
                _("Unpublished draft of “%(set)s”. %(tally)s") % facts,
                _("Players do not see these changes yet."),
                reverse("admin:catalog_review", query={"set": code}),
                "catalog.view_draftcard",
            )


def _overdue_work() -> Counter[str]:
    kinds = {
        "matches": _("matches and analyses"),
        "payments": _("checks of payments"),
        "accounts": _("mail and erasures"),
        "inbox": _("messages to players"),
        "integrations": _("webhook deliveries"),
        "moderation": _("the search for farming"),
        "dashboard": _("this page's figures"),
    }
    late = Q(due_at__lt=timezone.now() - OVERDUE_AFTER) | Q(attempts__gte=FAILING_AFTER)
    overdue: Counter[str] = Counter()
    for model in apps.get_models():
        if issubclass(model, DueWork) and not model._meta.proxy:
            kind = kinds.get(model._meta.app_label) or _("other work")
            rows = model._default_manager.filter(late, due_at__isnull=False)
            if model is WebhookDelivery:  # a receiver that fails has a notice of its own
                rows = rows.filter(Q(webhook__in=Webhook.objects.filter(disabled_at=None, failures=0)), attempts=0)
            overdue[kind] += rows.count()
    return +overdue
