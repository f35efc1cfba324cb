from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from collection.events.webhooks import EventType

from ..models import WebhookDelivery
from ..webhooks.actions import TEST_TYPE, send_again
from .base import Button, IntegrationAdmin, link_to, staff_of
from .grants import of_player


class TypeFilter(admin.SimpleListFilter):
    """Django's own would read the whole table to find the choices."""

    title = pgettext_lazy("webhook", "event")
    parameter_name = "type"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each, each) for each in [*EventType.values, TEST_TYPE]]

    def queryset(self, request: HttpRequest, queryset: QuerySet[WebhookDelivery]) -> QuerySet[WebhookDelivery]:
        return queryset.filter(type=self.value()) if self.value() else queryset


@admin.register(WebhookDelivery)
class WebhookDeliveryAdmin(IntegrationAdmin[WebhookDelivery]):
    list_display = ["event", "status", "answer", "tries", "happened_at", "host"]
    list_filter = ["status", "webhook", TypeFilter]
    allowed_lookups = {"status__exact", "webhook__id__exact", "type"}
    search_fields = ["uuid"]
    search_help_text = _("A webhook-id, or a player's whole name or ID.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[WebhookDelivery]:
        """The join leaves out those of a deleted webhook, which are yet to be swept."""
        return super().get_queryset(request).select_related("webhook")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = of_player(term)
        with suppress(ValueError):
            found |= Q(uuid=UUID(term))
        return queryset.filter(found), False

    @admin.display(description=pgettext_lazy("webhook", "event"))
    def event(self, delivery: WebhookDelivery) -> str:
        return link_to(delivery, delivery.type)

    @admin.display(description=_("webhook"))
    def host(self, delivery: WebhookDelivery) -> str:
        return link_to(delivery.webhook, urlsplit(delivery.webhook.url).netloc)

    @admin.display(description=_("attempts"))
    def tries(self, delivery: WebhookDelivery) -> int:
        return delivery.attempts

    @admin.display(description=_("last answer"))
    def answer(self, delivery: WebhookDelivery) -> str:
        if (status := delivery.http_status) is None:
            return delivery.get_fault_display()
        if 300 <= status < 400:
            return gettext("HTTP %(status)d (redirects are not followed)") % {"status": status}
        return f"HTTP {status}"

    def get_facts(self, delivery: WebhookDelivery) -> dict[Any, object]:
        return {
            _("status"): delivery.get_status_display(),
            _("last answer"): self.answer(delivery),
            _("attempts"): delivery.attempts,
            _("last attempt"): delivery.tried_at,
            _("next attempt"): delivery.due_at,
            _("webhook"): link_to(delivery.webhook),
            _("player"): delivery.player and link_to(delivery.player),
            _("body"): format_html("<code>{}</code>", delivery.body.decode()),
        }

    def get_buttons(self, request: HttpRequest, delivery: WebhookDelivery) -> dict[str, Button]:
        def resend() -> str:
            send_again(delivery, staff=staff_of(request))
            return gettext("It is being sent again. Reload the page to see the answer.")

        return {"resend": Button(gettext("Send again"), resend)}
