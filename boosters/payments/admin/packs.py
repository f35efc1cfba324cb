from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..models import MAX_PRICE, CoinPack, show_money
from ..money import places, to_major, to_minor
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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["price"] = to_major(self.instance.amount, self.instance.currency)

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"]).upper()

    def clean(self) -> None:
        super().clean()
        price, currency = self.cleaned_data.get("price"), self.cleaned_data.get("currency")
        if price is None or not currency:
            return
        # The digits typed are checked, not their value, so that "1,000" cannot become a price of 1.
        if -price.as_tuple().exponent <= places(currency) and 1 <= to_minor(price, currency) <= MAX_PRICE:
            self.instance.amount = to_minor(price, currency)
            return
        limits = {"least": to_major(1, currency), "most": to_major(MAX_PRICE, currency)}
        self.add_error("price", gettext("Give a price from %(least)s to %(most)s, in steps of %(least)s.") % limits)


@admin.register(CoinPack)
class CoinPackAdmin(admin.ModelAdmin[CoinPack]):
    form = PackForm
    list_display = ["code", "provider", "coins", "cost", "on_sale", "connected"]
    ordering = ["provider", "coins", "code"]

    def get_fields(self, request: Any, obj: CoinPack | None = None) -> Any:
        price = "price" if obj is None or self.has_change_permission(request, obj) else "cost"
        return ["code", "provider", "coins", price, "currency", "on_sale"]

    @admin.display(description=_("price"), ordering="amount")
    def cost(self, pack: CoinPack) -> str:
        return show_money(pack.amount, pack.currency)

    @admin.display(description=_("provider's keys are set"), boolean=True)
    def connected(self, pack: CoinPack) -> bool:
        return pack.provider in configured()
