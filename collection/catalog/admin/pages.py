from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.views import View

from collection.core.admin import admin_page

from ..refusals import CatalogRefusal
from ..uploads.process import ReaderBusy

VIEW = "catalog.view_draftcard"
CHANGE = "catalog.change_draftcard"
PUBLISH = "catalog.publish_release"


class Page(PermissionRequiredMixin, View):
    """The base of the curator's pages. Each must set `permission_required`."""

    raise_exception = True

    @property
    def author(self) -> str:
        return self.request.user.get_username()

    def show(self, template: str, title: str, **context: Any) -> HttpResponse:
        return admin_page(self.request, f"admin/catalog/{template}.html", title, **context)


def with_status(page: HttpResponse, outcome: object) -> HttpResponse:
    """The page, as a 503 if it says that the upload could not be read just now."""
    if isinstance(outcome, ReaderBusy):
        page.status_code, page["Retry-After"] = 503, outcome.retry_seconds
    return page


def show_refusal(request: HttpRequest, refusal: CatalogRefusal) -> None:
    messages.error(request, format_html_join("", "{}<br>", ([reason] for reason in refusal.reasons)))
