from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question, is_drastic
from collection.core.staff_log.models import Topic

from ..models import CoinPack, show_money
from ..money import places, to_major, to_minor
from ..prices import objection_to
from ..providers import configured


class PriceField(forms.DecimalField):
    widget = forms.TextInput(attrs={"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python("".join(str(value or "").split()).replace(",", "."))


class PackForm(forms.ModelForm[CoinPack]):
    price = PriceField(
        label=_("Price"), max_digits=12, help_text=_("As the player sees it, such as 3.99. Open payments keep theirs.")
    )

    class Meta:
        model = CoinPack
        fields = ["code", "provider", "coins", "currency", "on_sale"]
        error_messages = {"code": {"invalid": _("Use only Latin letters, digits, hyphens and underscores.")}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["price"] = to_major(self.instance.amount, self.instance.currency)

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"]).upper()

    def clean(self) -> None:
        super().clean()
        provider, price, currency = (self.cleaned_data.get(name) for name in ("provider", "price", "currency"))
        if price is None or not (provider and currency):
            return
        # The digits typed are checked, not their value, so that "1,000" cannot become a price of 1.
        if -price.as_tuple().exponent > places(currency):
            self.add_error("price", gettext("Give the price in steps of %s.") % show_money(1, currency))
            return
        amount = to_minor(price, currency)
        # A pack from release 1.0.0 can be taken off sale without being corrected first.
        withdrawn = self.instance.pk and self.changed_data == ["on_sale"] and not self.cleaned_data["on_sale"]
        if not withdrawn and (objection := objection_to(provider, amount, currency)):
            self.add_error(objection.field, objection.message)
        else:
            self.instance.amount = amount


@admin.register(CoinPack)
class CoinPackAdmin(EditableAdmin[CoinPack]):
    form = PackForm
    log_topic = Topic.PACK
    list_display = ["code", "provider", "coins", "cost", "on_sale", "offered"]
    ordering = ["provider", "coins", "code"]

    def get_fields(self, request: Any, obj: CoinPack | None = None) -> Any:
        price = "price" if obj is None or self.has_change_permission(request, obj) else "cost"
        return ["code", "provider", "coins", price, "currency", "on_sale"]

    def logged_values(self, pack: CoinPack) -> dict[Any, object]:
        return super().logged_values(pack) | {"amount": lazy(self.cost, str)(pack)}

    def get_question(self, request: HttpRequest, form: forms.ModelForm[CoinPack]) -> Question | None:
        """Players may buy the pack before a slip is noticed."""
        pack, old = form.instance, CoinPack.objects.filter(pk=form.instance.pk).first()
        if not (old and pack.on_sale and (is_drastic(old.coins, pack.coins) or is_drastic(old.amount, pack.amount))):
            return None
        figures = {"coins": (old.coins, pack.coins), "price": (self.cost(old), self.cost(pack))}
        effects = [
            f"{form[name].label}: {before}" + ("" if before == after else f" → {after}")
            for name, (before, after) in figures.items()
        ]
        effects.append(gettext("Changing the figures back will not undo the sales made meanwhile."))
        return Question(gettext("Change a pack on sale this much?"), effects, gettext("Save the new figures"))

    @admin.display(description=_("price"), ordering="amount")
    def cost(self, pack: CoinPack) -> str:
        return show_money(pack.amount, pack.currency)

    @admin.display(description=_("in the shop"))
    def offered(self, pack: CoinPack) -> str:
        if objection := objection_to(pack.provider, pack.amount, pack.currency):
            return gettext("No. %s") % objection.message
        if pack.provider not in configured():
            return gettext("No. %s") % gettext("The provider's keys are not set.")
        return gettext("Yes") if pack.on_sale else gettext("No")
