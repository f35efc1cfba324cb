from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from collection.core.admin_questions import Question

from ..keys import create_key, revoke_key
from ..models import Right, ServerKey
from .base import Button, IntegrationAdmin, link_to, staff_of


class ServerKeyForm(forms.ModelForm[ServerKey]):
    rights = forms.MultipleChoiceField(
        label=pgettext_lazy("server key", "Rights"),
        choices=lambda: [(right.value, f"{right.value}: {right.label}") for right in Right],
        widget=forms.CheckboxSelectMultiple,
    )


@admin.register(ServerKey)
class ServerKeyAdmin(IntegrationAdmin[ServerKey]):
    form = ServerKeyForm
    fields = ["name", "rights"]
    list_display = ["key", "works", "right_names", "created_at", "used_at"]

    @admin.display(description=_("server key"))
    def key(self, key: ServerKey) -> str:
        return link_to(key)

    @admin.display(description=pgettext_lazy("server key", "rights"))
    def right_names(self, key: ServerKey) -> str:
        return ", ".join(key.rights)

    @admin.display(description=pgettext_lazy("server key", "works"), boolean=True)
    def works(self, key: ServerKey) -> bool:
        return key.revoked_at is None

    def get_facts(self, key: ServerKey) -> dict[Any, object]:
        grants = reverse("admin:integrations_grant_changelist", query={"key__id__exact": key.pk})
        return {
            pgettext_lazy("server key", "rights"): self.right_names(key),
            pgettext_lazy("server key", "created"): key.created_at,
            _("last used"): key.used_at,
            pgettext_lazy("server key", "revoked"): key.revoked_at,
            _("grants by servers"): format_html('<a href="{}">{}</a>', grants, key.grants.count()),
        }

    def get_buttons(self, request: HttpRequest, key: ServerKey) -> dict[str, Button]:
        def revoke() -> str | None:
            return gettext("The key is revoked.") if revoke_key(key, staff=staff_of(request)) else None

        effects = [
            gettext("The server that holds it is refused from now on. This cannot be undone."),
            gettext("Its grants stay, and the players whom it signed in stay signed in."),
        ]
        question = Question(gettext("Revoke this key?"), effects, gettext("Revoke"))
        return {} if key.revoked_at else {"revoke": Button(gettext("Revoke"), revoke, question)}

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return staff_of(request).is_superuser

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return super().add_view(request, form_url, {"title": _("Make a server key")})

    def save_model(self, request: HttpRequest, key: ServerKey, form: Any, change: bool) -> None:
        """Django passes only this unsaved object on to `response_add`."""
        vars(key)["created"] = create_key(key.name, key.rights, staff=staff_of(request))

    def response_add(self, request: HttpRequest, obj: ServerKey, post_url_continue: str | None = None) -> HttpResponse:
        key, secret = vars(obj)["created"]
        advice = gettext("Copy it now: it will not be shown again. If you lose it, revoke it and make another.")
        return self.secret_page(request, key, gettext("The new server key"), secret, advice)
