"""The sets: their names, prices and starts of sale. Their cards have the catalog's own pages."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.catalog.admin.pages import show_refusal
from collection.catalog.art import booster_art_url
from collection.catalog.draft import lock_catalog
from collection.catalog.models import CardSet, DraftCard
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.sets import DEFAULT_PRICE, add_set, delete_set
from collection.catalog.templatetags.catalog_cards import set_url
from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question, is_drastic
from collection.core.staff_log.models import StaffAction
from collection.wallet.models import Economy, Wallet

from ..card_sets import price_of, save_set, standing_of
from .card_set_forms import NewSetForm, SetForm


@admin.register(CardSet)
class CardSetAdmin(EditableAdmin[CardSet]):
    log_topic = None
    actions = None
    list_display = ["title", "code", "standing", "cards", "booster_price"]
    sortable_by = ()
    change_form_template = "backoffice/card_set.html"
    delete_confirmation_template = "backoffice/delete_card_set.html"
    # One input and not the admin's two, because Django forgets the hidden initial value of a split one.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M:%S"),
        }
    }

    class Media:
        css = {"all": ["catalog/curating.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardSet]:
        sizes = DraftCard.objects.filter(set=OuterRef("pk")).order_by().values("set").annotate(size=Count("pk"))
        return super().get_queryset(request).annotate(size=Subquery(sizes.values("size")))

    @admin.display(description=_("card set"))
    def title(self, card_set: CardSet) -> str:
        return str(card_set)

    @admin.display(description=_("state"))
    def standing(self, card_set: CardSet) -> str:
        return standing_of(card_set)

    @admin.display(description=_("cards"))
    def cards(self, card_set: Any) -> str:
        return format_html('<a href="{}">{}</a>', set_url("draftcard_changelist", card_set.code), card_set.size or 0)

    @admin.display(description=_("booster price"))
    def booster_price(self, card_set: CardSet) -> int:
        return price_of(card_set)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> CardSet | None:
        """The base set is shown with the economy's price. `save_model` never saves this instance."""
        if card_set := super().get_object(request, object_id, from_field):
            card_set.price = price_of(card_set)
        return card_set

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            lock_catalog()  # so that no set changes between the form's checks and the save
            return super().changeform_view(request, object_id, form_url, extra_context)

    def get_fields(self, request: HttpRequest, obj: CardSet | None = None) -> Any:
        fields = ["name_ru", "name_en", "price", "on_sale_from"]
        if obj is None:
            return ["code", *fields]
        return fields if obj.is_base else [*fields, "position"]

    def get_form(self, request: HttpRequest, obj: CardSet | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs, form=SetForm if obj else NewSetForm)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"price": DEFAULT_PRICE}

    def get_question(self, request: HttpRequest, form: forms.ModelForm[CardSet]) -> Question | None:
        old, new = form.initial["price"] if form.instance.released else None, form.cleaned_data.get("price")
        if old is None or new is None or not is_drastic(old, new):
            return None
        players = Wallet.objects.filter(player__erased_at=None).count()
        effects = [
            f"{form['price'].label}: {old} → {new}",
            gettext("Players to whom this applies at once: %(count)d.") % {"count": players},
            gettext("Changing the figures back will not undo what was bought or paid out meanwhile."),
        ]
        title = gettext("Change the price this much?") if new else gettext("Make boosters free?")
        return Question(title, effects, gettext("Save the new figures"))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        card_set = context["original"]
        context.update(title=str(card_set or gettext("New set")), subtitle=None)
        if card_set:
            context.update(standing=standing_of(card_set), picture=booster_art_url(card_set))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: CardSet, form: Any, change: bool) -> None:
        staff = cast(Player, request.user)
        if change:
            save_set(obj.code, staff, **form.cleaned_data)
        else:
            add_set(staff=staff, **form.cleaned_data)

    def response_add(self, request: HttpRequest, obj: CardSet, post_url_continue: str | None = None) -> HttpResponse:
        self.message_user(request, gettext("The set is made. Now give it its cards."))
        return redirect(set_url("draftcard_changelist", obj.code))

    def response_change(self, request: HttpRequest, obj: CardSet) -> HttpResponse:
        self.message_user(request, gettext("Saved. The new figures apply at once."))
        return redirect(request.path)

    def has_delete_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not (obj and obj.released) and super().has_delete_permission(request, obj)

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        context["title"] = gettext("Delete the set “%(set)s”?") % {"set": context["object"]}
        return super().render_delete_form(request, context)

    def delete_model(self, request: HttpRequest, obj: CardSet) -> None:
        delete_set(obj.code, cast(Player, request.user))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except CatalogRefusal as refusal:
            show_refusal(request, refusal)
            return redirect("admin:catalog_cardset_changelist")

    def get_history(self, obj: CardSet | None) -> QuerySet[StaffAction]:
        """The base set's price is logged as a change of the economy, wherever it was changed."""
        history = super().get_history(obj)
        if obj and obj.is_base:
            economy = StaffAction.objects.filter(content_type=ContentType.objects.get_for_model(Economy))
            history |= economy.filter(changes__icontains="booster price")
        return history
