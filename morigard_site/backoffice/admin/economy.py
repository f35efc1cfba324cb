from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from collection.wallet.actions import set_economy
from collection.wallet.models import Economy

from .stale import EditsOnlyForm


@admin.register(Economy)
class EconomyAdmin(admin.ModelAdmin[Economy]):
    form = EditsOnlyForm
    change_form_template = "backoffice/form.html"

    def has_add_permission(self, request: HttpRequest, obj: Economy | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return redirect("admin:wallet_economy_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Economy:
        # `set_economy()` changes nothing but takes the lock, so the figures cannot change between check and save.
        saving = request.method == "POST" and self.has_change_permission(request)
        return set_economy() if saving else Economy.current()

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context.update(title=_("Prices and rewards"), subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Economy, form: EditsOnlyForm, change: bool) -> None:
        set_economy(**form.cleaned_data)

    def response_change(self, request: HttpRequest, obj: Economy) -> HttpResponse:
        self.message_user(request, _("Saved. The new figures apply at once."))
        return self.changelist_view(request)
