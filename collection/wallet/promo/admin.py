from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question, is_drastic
from collection.core.spelling import fold_yo, folded
from collection.core.staff_log.models import Topic

from .models import PromoCode, Redemption, bare_code


@admin.register(PromoCode)
class PromoCodeAdmin(EditableAdmin[PromoCode]):
    log_topic = Topic.PROMO_CODE
    list_display = ["code", "amount", "uses", "cap", "starts_at", "expires_at", "works"]
    fields = ["code", "amount", "starts_at", "expires_at", "cap", "uses"]
    readonly_fields = ["uses"]
    search_fields = ["key"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PromoCode]:
        last = Redemption.objects.filter(promo_code=OuterRef("pk")).order_by("-number").values("number")[:1]
        return super().get_queryset(request).annotate(last_number=Subquery(last))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        codes = queryset.alias(folded_key=folded("key"))
        return codes.filter(folded_key__contains=fold_yo(bare_code(search_term))), False

    def get_question(self, request: HttpRequest, form: ModelForm[PromoCode]) -> Question | None:
        """Players know a code that has been used, and may redeem it before a slip is noticed."""
        code, old = form.instance, form.initial.get("amount", 0)
        if not (self.uses(code) and self.works(code) and is_drastic(old, code.amount)):
            return None
        left = gettext("any number") if code.cap is None else code.cap - self.uses(code)
        effects = [
            f"{form['amount'].label}: {old} → {code.amount}",
            gettext("Players who can still redeem it: %(count)s.") % {"count": left},
            gettext("Changing the figure back will not undo what was paid out meanwhile."),
        ]
        return Question(gettext("Change a code in use this much?"), effects, gettext("Save the new figure"))

    def has_delete_permission(self, request: HttpRequest, obj: PromoCode | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and self.uses(obj))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Names the codes that have been used. Django would load and list every one of their uses."""
        if used := [str(code) for code in objs if self.uses(code)]:
            return [], {}, set(), [f"{capfirst(Redemption._meta.verbose_name_plural)}: {code}" for code in used]
        return super().get_deleted_objects(objs, request)

    @admin.display(description=_("times used"))
    def uses(self, code: PromoCode) -> int:
        return getattr(code, "last_number", None) or 0

    @admin.display(description=_("can be redeemed"), boolean=True)
    def works(self, code: PromoCode) -> bool:
        return code.is_running and (code.cap is None or self.uses(code) < code.cap)
