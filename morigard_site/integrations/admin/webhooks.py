from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from collection.core.admin_questions import Question
from collection.events.webhooks import EventType

from ..models import Webhook, WebhookDelivery
from ..webhooks import actions
from .base import Button, IntegrationAdmin, link_to, page_of, staff_of

STATES = {
    "working": _("Enabled"),
    "failing": _("Failing since %(time)s"),
    "disabled": _("Disabled on %(time)s"),
    "abandoned": _("Disabled by the game on %(time)s: the receiver answered 410, or failed for three days"),
}


class WebhookForm(forms.ModelForm[Webhook]):
    types = forms.MultipleChoiceField(
        label=pgettext_lazy("webhook", "Events"),
        choices=lambda: [(each.value, f"{each.value}: {each.label}") for each in EventType],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("Tick none to get all of them, and those that later releases add."),
    )

    def clean(self) -> dict[str, Any] | None:
        if self.instance.pk is None and not actions.has_room():
            raise forms.ValidationError(str(actions.WebhookLimit.default_detail))
        return super().clean()


@admin.register(Webhook)
class WebhookAdmin(IntegrationAdmin[Webhook]):
    form = WebhookForm
    fields = ["url", "types"]
    list_display = ["address", "standing", "events"]

    @admin.display(description=pgettext_lazy("webhook", "address"))
    def address(self, webhook: Webhook) -> str:
        return link_to(webhook)

    @admin.display(description=pgettext_lazy("webhook", "events"))
    def events(self, webhook: Webhook) -> str:
        return ", ".join(webhook.types) or gettext("all events")

    @admin.display(description=_("status"))
    def standing(self, webhook: Webhook) -> str:
        since = timezone.localtime(webhook.disabled_at or webhook.failing_since)
        return str(STATES[webhook.state]) % {"time": dateformat.format(since, "j E, H:i")}

    def get_facts(self, webhook: Webhook) -> dict[Any, object]:
        facts: dict[Any, object] = {
            _("status"): self.standing(webhook),
            pgettext_lazy("webhook", "events"): self.events(webhook),
        }
        counts = dict(webhook.deliveries.values_list("status").annotate(Count("pk")))
        for status in WebhookDelivery.Status:
            query = {"webhook__id__exact": webhook.pk, "status__exact": status.value}
            deliveries = reverse("admin:integrations_webhookdelivery_changelist", query=query)
            facts[status.label] = format_html('<a href="{}">{}</a>', deliveries, counts.get(status, 0))
        if broadcasts := webhook.broadcasts.count():
            facts[_("messages to many players, not yet sent in full")] = broadcasts
        return facts

    def get_buttons(self, request: HttpRequest, webhook: Webhook) -> dict[str, Button]:
        def button(label: str, act: Any, *question: str) -> Button:
            asked = Question(question[0], question[1:], label) if question else None
            return Button(label, partial(act, request, webhook), asked)

        if webhook.disabled_at:
            buttons = {"enable": button(gettext("Enable"), self._enable)}
        else:
            buttons = {
                "test": button(gettext("Send a test"), self._test),
                "resend": button(gettext("Send the failed ones again"), self._resend),
                "disable": button(
                    gettext("Disable"),
                    self._disable,
                    gettext("Disable this webhook?"),
                    gettext("It is never told of what happens while it is disabled. Deliveries that wait will fail."),
                ),
            }
        buttons["rotate"] = button(
            gettext("Replace the secret"),
            self._rotate,
            gettext("Replace this webhook's secret?"),
            gettext("The old secret goes on working for a day. Give the receiver the new one within that time."),
        )
        buttons["delete"] = button(
            gettext("Delete"),
            self._delete,
            gettext("Delete this webhook?"),
            gettext("Its secret and all of its deliveries go too, including those that wait."),
        )
        return buttons

    def _test(self, request: HttpRequest, webhook: Webhook) -> HttpResponse:
        return redirect(page_of(actions.send_test(webhook, staff=staff_of(request))))

    def _resend(self, request: HttpRequest, webhook: Webhook) -> str:
        count = actions.send_failed_again(webhook, staff=staff_of(request))
        return gettext("Deliveries that will be sent again: %(count)d.") % {"count": count}

    def _enable(self, request: HttpRequest, webhook: Webhook) -> str | None:
        return gettext("Webhook enabled") if actions.set_enabled(webhook, True, staff=staff_of(request)) else None

    def _disable(self, request: HttpRequest, webhook: Webhook) -> str | None:
        return gettext("Webhook disabled") if actions.set_enabled(webhook, False, staff=staff_of(request)) else None

    def _rotate(self, request: HttpRequest, webhook: Webhook) -> HttpResponse:
        return self._show_secret(request, webhook, actions.rotate_secret(webhook, staff=staff_of(request)))

    def _delete(self, request: HttpRequest, webhook: Webhook) -> HttpResponse:
        actions.delete_webhook(webhook, staff=staff_of(request))
        messages.success(request, gettext("The webhook is deleted."))
        return redirect("admin:integrations_webhook_changelist")

    def _show_secret(self, request: HttpRequest, webhook: Webhook, secret: str) -> HttpResponse:
        advice = gettext("Copy it now: it will not be shown again. If you lose it, replace it on the webhook's page.")
        return self.secret_page(request, webhook, gettext("The webhook's signing secret"), secret, advice)

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return staff_of(request).is_superuser

    has_change_permission = has_add_permission

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["title"] = _("Change the webhook") if context["original"] else _("Add a webhook")
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, webhook: Webhook, form: Any, change: bool) -> None:
        if change:
            actions.change_webhook(webhook, webhook.url, webhook.types, staff=staff_of(request))
        else:
            webhook.pk = actions.add_webhook(webhook.url, webhook.types, staff=staff_of(request)).pk
            webhook.refresh_from_db()

    def response_add(self, request: HttpRequest, obj: Webhook, post_url_continue: str | None = None) -> HttpResponse:
        return self._show_secret(request, obj, obj.secret)

    def response_change(self, request: HttpRequest, obj: Webhook) -> HttpResponse:
        messages.success(request, gettext("The webhook is saved."))
        return redirect(page_of(obj))
