from typing import Any, cast

from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from boosters.models import Booster
from collection.accounts.models import Player
from collection.catalog.card import BASE_SET
from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question, is_drastic
from collection.core.rules import BOOSTER_LIMIT
from collection.wallet.actions import set_economy
from collection.wallet.models import Economy, Wallet

from .stale import EditsOnlyForm


@admin.register(Economy)
class EconomyAdmin(EditableAdmin[Economy]):
    form = EditsOnlyForm
    log_topic = None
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

    def get_question(self, request: HttpRequest, form: ModelForm[Economy]) -> Question | None:
        edits = {name: (form.initial[name], new) for name, new in form.cleaned_data.items()}
        if not any(is_drastic(old, new) for old, new in edits.values()):
            return None
        effects = [f"{form[name].label}: {old} → {new}" for name, (old, new) in edits.items()]
        players = Wallet.objects.filter(player__erased_at=None).count()
        effects.append(_("Players to whom this applies at once: %(count)d.") % {"count": players})
        if "booster_price" in edits:
            unsold = players * BOOSTER_LIMIT - Booster.objects.filter(set=BASE_SET, player__erased_at=None).count()
            effects.append(_("Boosters that they can still get at this price: %(count)d.") % {"count": unsold})
        effects.append(_("Changing the figures back will not undo what was bought or paid out meanwhile."))
        free = form.cleaned_data.get("booster_price") == 0
        title = _("Make boosters free?") if free else _("Change the economy this much?")
        return Question(title, effects, _("Save the new figures"))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context.update(title=_("Prices and rewards"), subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Economy, form: EditsOnlyForm, change: bool) -> None:
        set_economy(cast(Player, request.user), **form.cleaned_data)

    def response_change(self, request: HttpRequest, obj: Economy) -> HttpResponse:
        self.message_user(request, _("Saved. The new figures apply at once."))
        return self.changelist_view(request)
