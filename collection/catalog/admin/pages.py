from functools import cached_property
from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.html import format_html_join
from django.views import View

from collection.core.admin import admin_page

from ..card import BASE_SET
from ..models import CardSet
from ..refusals import CatalogRefusal, NoSuchSet
from ..sets import find_set
from ..templatetags.catalog_cards import set_url
from ..uploads.process import ReaderBusy

VIEW = "catalog.view_draftcard"
CHANGE = "catalog.change_draftcard"
PUBLISH = "catalog.publish_release"


class Page(PermissionRequiredMixin, View):
    """The base of the curator's pages. Each must set `permission_required`. `?set=` names the set to work on."""

    raise_exception = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        except NoSuchSet as refusal:
            return to_the_base_set(request, refusal)

    @cached_property
    def card_set(self) -> CardSet:
        return chosen_set(self.request)

    @property
    def author(self) -> str:
        return self.request.user.get_username()

    def show(self, template: str, title: str, **context: Any) -> HttpResponse:
        return admin_page(self.request, f"admin/catalog/{template}.html", title, card_set=self.card_set, **context)

    def go_to(self, page: str) -> HttpResponse:
        return redirect(set_url(page, self.card_set.code))


def chosen_set(request: HttpRequest) -> CardSet:
    return find_set(request.GET.get("set") or BASE_SET)


def to_the_base_set(request: HttpRequest, refusal: NoSuchSet) -> HttpResponse:
    """For a page of a set that has been deleted meanwhile."""
    show_refusal(request, refusal)
    return redirect("admin:catalog_draftcard_changelist")


def with_status(page: HttpResponse, outcome: object) -> HttpResponse:
    """The page, as a 503 if it says that the upload could not be read just now."""
    if isinstance(outcome, ReaderBusy):
        page.status_code, page["Retry-After"] = 503, outcome.retry_seconds
    return page


def show_refusal(request: HttpRequest, refusal: CatalogRefusal) -> None:
    messages.error(request, format_html_join("", "{}<br>", ([reason] for reason in refusal.reasons)))
