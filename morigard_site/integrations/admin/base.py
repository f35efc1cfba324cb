from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from collection.accounts.models import Player
from collection.core.admin import EditableAdmin, admin_page
from collection.core.admin_once import claim_form, say_done_already
from collection.core.admin_questions import Question, unanswered
from collection.core.refusals import Refusal

Model = TypeVar("Model", bound=models.Model)


class Button(NamedTuple):
    label: str
    act: Callable[[], HttpResponse | str | None]  # returns a page to show, or a sentence that says what was done
    question: Question | None = None


def page_of(obj: models.Model) -> str:
    return reverse(f"admin:integrations_{obj._meta.model_name}_page", args=[obj.pk])


def link_to(obj: models.Model, text: object = None) -> str:
    url = reverse("admin:support", args=[obj.pk]) if isinstance(obj, Player) else page_of(obj)
    return format_html('<a href="{}">{}</a>', url, text or obj)


def staff_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


class IntegrationAdmin(EditableAdmin[Model]):
    """A list, and a page of facts for each row. Only a superuser gets that page's buttons."""

    log_topic = None
    change_form_template = "backoffice/form.html"
    list_display_links = None
    list_per_page = 50
    ordering = ["-pk"]
    sortable_by = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = None
    allowed_lookups: set[str] = set()

    class Media:
        css = {"all": ["integrations/admin.css"]}

    def get_facts(self, obj: Model) -> dict[Any, object]:
        raise NotImplementedError

    def get_buttons(self, request: HttpRequest, obj: Model) -> dict[str, Button]:
        return {}

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter typed into the address could spell out a secret, a letter at a time.
        return lookup in self.allowed_lookups

    def get_urls(self) -> list[URLPattern]:
        name = f"integrations_{self.opts.model_name}_page"
        return [path("<int:pk>/", self.admin_site.admin_view(self.page_view), name=name), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        response = super().add_view(request, form_url, extra_context)
        if request.method == "POST" and isinstance(response, HttpResponseRedirect):  # the same form came twice
            messages.info(request, _("A key or a secret is shown only once. If you missed it, replace it."))
        return response

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "GET" and not self.has_change_permission(request):
            return redirect("../")  # the row's own page, for links from its history
        return super().change_view(request, object_id, form_url, extra_context)

    def page_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        is_superuser = staff_of(request).is_superuser
        if not self.has_view_permission(request) or (request.method == "POST" and not is_superuser):
            raise PermissionDenied
        obj = get_object_or_404(self.get_queryset(request), pk=pk)
        buttons, question = self.get_buttons(request, obj) if is_superuser else {}, None
        if request.method == "POST":
            button = buttons.get(request.POST.get("action", ""))
            if not (question := unanswered(request, button.question if button else None)):
                return self._press(request, button) or redirect(page_of(obj))
        context = {"obj": obj, "facts": self.get_facts(obj), "buttons": buttons, "question": question}
        context |= {"can_change": self.has_change_permission(request), "has_history": self.get_history(obj).exists()}
        return admin_page(request, "integrations/page.html", str(obj), opts=self.opts, **context)

    def _press(self, request: HttpRequest, button: Button | None) -> HttpResponse | None:
        """There is no button if another tab has pressed it already."""
        try:
            outcome = button.act() if button and claim_form(request) else None
        except Refusal as refusal:
            messages.error(request, str(refusal.detail))
            return None
        if isinstance(outcome, HttpResponse):
            return outcome
        if outcome:
            messages.success(request, outcome)
        else:
            say_done_already(request)
        return None

    def secret_page(self, request: HttpRequest, obj: Model, title: str, secret: str, advice: str) -> HttpResponse:
        """The answer to the POST itself, so that the secret is kept in no session and no address."""
        context = {"opts": self.opts, "obj": obj, "secret": secret, "advice": advice, "page": page_of(obj)}
        return admin_page(request, "integrations/secret.html", title, **context)
