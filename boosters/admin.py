from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question, is_drastic
from collection.core.staff_log.models import Topic
from collection.wallet.models import Wallet

from .models import Sale
from .offers import discounted, priced_sets, regular_price_of
from .sale_forms import SaleForm, this_second


def _when(time: datetime) -> str:
    return dateformat.format(timezone.localtime(time), "j E Y, H:i e")


@admin.register(Sale)
class SaleAdmin(EditableAdmin[Sale]):
    form = SaleForm
    log_topic = Topic.SALE
    list_display = ["__str__", "price", "starts_at", "ends_at", "state"]
    ordering = ["-ends_at"]
    actions = ["end_now"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sale]:
        now = timezone.now()
        regular_price = priced_sets().filter(code=OuterRef("card_set")).values("booster_price")
        running = Sale.objects.filter(card_set=OuterRef("card_set"), starts_at__lte=now, ends_at__gt=now)
        larger = running.filter(percent__gt=OuterRef("percent"))
        sales = super().get_queryset(request).prefetch_related("card_set")
        return sales.annotate(regular_price=Subquery(regular_price), outdone=Exists(larger))

    def get_form(self, request: HttpRequest, obj: Sale | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if sets := form.base_fields.get("card_set"):
            sets.widget = sets.widget.widget  # without Django's buttons for adding and editing a set
        return form

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_question(self, request: HttpRequest, form: ModelForm[Sale]) -> Question | None:
        """Asks if there will be no time to notice a slip, or if the discount looks like one."""
        sale, now = form.instance, timezone.now()
        regular = regular_price_of(sale.card_set_id)
        price, at_once = discounted(regular, sale.percent), sale.starts_at <= now
        if sale.ends_at <= now or not form.has_changed() or not (at_once or is_drastic(regular, price)):
            return None
        terms = {"set": sale.card_set, "regular": regular, "price": price, "end": _when(sale.ends_at)}
        terms["start"] = gettext("now") if at_once else _when(sale.starts_at)
        players = Wallet.objects.filter(player__erased_at=None).count()
        effects = [
            gettext("%(set)s: a booster will cost %(price)d in place of %(regular)d.") % terms,
            gettext("Start: %(start)s. End: %(end)s.") % terms,
            gettext("Players to whom this applies: %(count)d.") % {"count": players},
            gettext("Ending the sale early will not undo what was bought meanwhile."),
        ]
        title = gettext("Give boosters away for nothing?") if price == 0 else gettext("Sell at this price?")
        return Question(title, effects, gettext("Save the sale"))

    def save_model(self, request: HttpRequest, obj: Sale, form: SaleForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        start = max(obj.starts_at, timezone.now())
        others = obj.card_set.sales.exclude(pk=obj.pk).filter(starts_at__lt=obj.ends_at, ends_at__gt=start)
        if start < obj.ends_at and others.exists():
            warning = gettext("This set has another sale at the same time. Only the larger discount applies.")
            messages.warning(request, warning)
        if (opening := obj.card_set.on_sale_from) and opening > start:
            messages.warning(request, gettext("Nobody can buy this set until %(time)s.") % {"time": _when(opening)})

    @admin.action(description=_("End the selected sales now"), permissions=["change"])
    def end_now(self, request: HttpRequest, selected: QuerySet[Sale]) -> None:
        now = this_second()
        running = Sale.objects.filter(pk__in=selected.values("pk"), starts_at__lte=now, ends_at__gt=now)
        sales = list(running.select_for_update().order_by("pk"))
        for sale in sales:
            self.record(request, sale, {"ends_at": (sale.ends_at, now)})
            sale.ends_at = now
            sale.save(update_fields=["ends_at"])
        if sales:
            messages.success(request, gettext("Sales ended: %(count)d.") % {"count": len(sales)})
        if len(sales) < selected.count():
            messages.warning(request, gettext("Only a running sale can be ended. To cancel a later one, delete it."))

    @admin.display(description=_("price"))
    def price(self, sale: Any) -> str:
        """Not for an ended sale, since the regular price may have changed."""
        if sale.ends_at <= timezone.now():
            return "—"
        regular = sale.regular_price
        return format_html('<span class="nowrap">{} → {}</span>', regular, discounted(regular, sale.percent))

    @admin.display(description=_("state"))
    def state(self, sale: Any) -> str:
        now = timezone.now()
        if sale.ends_at <= now:
            return pgettext("sale", "Ended")
        if now < sale.starts_at:
            return pgettext("sale", "Scheduled")
        return gettext("A larger discount applies") if sale.outdone else pgettext("sale", "Running")
