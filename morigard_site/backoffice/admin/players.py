from functools import cached_property
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from collection.accounts.models import Player
from collection.accounts.names import name_key
from collection.core.admin import EditableAdmin
from collection.core.spelling import folded
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import Changes, record_change
from collection.signup.identities.models import Identity

from ..roles import group_titles
from ..support.views import SupportView, download_booster, download_match, match_view
from .accounts import RIGHTS, AccountForm, NewStaffForm

NEWEST_FIRST = ("-joined_at", "-id")


class LookaheadPaginator(Paginator[Player]):
    """Counts no further than one row past the wanted page, which tells whether there is a next one."""

    wanted = 1

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by()[: self.wanted * self.per_page + 1].count())


class KindFilter(admin.SimpleListFilter):
    title = _("kind of account")
    parameter_name = "kind"
    kinds = {
        "registered": (pgettext_lazy("players", "Registered"), Q(is_guest=False)),
        "guests": (pgettext_lazy("players", "Guests"), Q(is_guest=True)),
        "staff": (pgettext_lazy("players", "Staff"), Q(is_staff=True)),
        "banned": (pgettext_lazy("players", "Banned"), Q(banned_at__isnull=False)),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(kind, title) for kind, (title, _condition) in self.kinds.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        kind = self.kinds.get(self.value() or "")
        return queryset.filter(kind[1]) if kind else queryset


@admin.register(Player)
class PlayerAdmin(EditableAdmin[Player]):
    """Has no page that sets another account's password: that would open the player's hidden hands to staff."""

    change_form_template = "backoffice/form.html"
    list_display = ["name", "email", "standing", "joined_at"]
    list_display_links = None
    list_filter = [KindFilter]
    list_per_page = 50
    list_max_show_all = 0
    ordering = NEWEST_FIRST
    sortable_by = ()
    search_fields = ["name_key"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = None

    @admin.display(description=_("name"))
    def name(self, player: Player) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:support", args=[player.pk]), player)

    @admin.display(description=_("standing"))
    def standing(self, player: Player) -> str:
        marks = [(_("guest"), player.is_guest), (_("staff"), player.is_staff), (_("banned"), player.banned_at)]
        return ", ".join(str(mark) for mark, applies in marks if applies)

    def get_urls(self) -> list[URLPattern]:
        staff_only = self.admin_site.admin_view
        return [
            path("<uuid:player_id>/", staff_only(SupportView.as_view()), name="support"),
            path("<uuid:player_id>/boosters/<uuid:pk>.json", staff_only(download_booster), name="support_booster"),
            path("<uuid:player_id>/matches/<uuid:pk>.json", staff_only(download_match), name="support_match"),
            path("<uuid:player_id>/matches/<uuid:pk>/", staff_only(match_view), name="support_match_page"),
            *super().get_urls(),
        ]

    def logged_values(self, player: Player) -> dict[Any, object]:
        return {name: getattr(player, name) for name in ("email", "is_staff", "is_superuser")} | {
            "groups": group_titles(player.groups.all())
        }

    def record(self, request: HttpRequest, player: Player, changes: Changes, action: Any = None) -> None:
        record_change(request.user, Topic.RIGHTS, player, {name: changes[name] for name in RIGHTS}, action=action)
        record_change(request.user, Topic.ACCOUNT, player, personal={"email": changes["email"]})

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_change_permission

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter typed into the address could spell out a password's hash, a letter at a time.
        return lookup == KindFilter.parameter_name

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if not (key := name_key(search_term)):
            return queryset, False
        # By the player's id at Telegram, an issuer or the operator.
        linked = Q(pk__in=list(Identity.objects.filter(subject=search_term.strip()).values_list("player", flat=True)))
        try:
            return queryset.filter(Q(pk=UUID(key)) | Q(name_key=key) | linked), False
        except ValueError:
            players = queryset.alias(folded_name=folded("name_key"), folded_email=folded("email"))
            found = players.filter(Q(folded_name__contains=key) | Q(folded_email__icontains=key) | linked)
            return found.order_by(Case(When(folded_name=key, then=0), default=1), *NEWEST_FIRST), False

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any) -> Any:
        paginator = LookaheadPaginator(queryset, per_page)
        page = request.GET.get(PAGE_VAR, "")
        if page.isdecimal() and len(page) < 10:
            paginator.wanted = max(int(page), 1)
        return paginator

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return ["username", "email", "password1", "password2", "groups", "is_superuser"]
        # Nobody can edit their own rights, so the last superuser cannot be locked out.
        return ["email"] if obj == request.user else ["email", *RIGHTS]

    def get_form(self, request: HttpRequest, obj: Player | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs, form=AccountForm if obj else NewStaffForm)
        if obj == request.user:
            del form.base_fields["groups"]
        return form

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        context = {"title": _("Add a member of staff")}
        try:
            return super().add_view(request, form_url, context)
        except IntegrityError:
            # The name was taken between the form's check and the insert. This time the check will see it.
            return super().add_view(request, form_url, context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "GET" and not self.has_change_permission(request):
            return redirect("../")  # the support page, for links from the history
        context = {"title": _("Account and rights")}
        return super().change_view(request, object_id, form_url, context)

    def response_post_save_change(self, request: HttpRequest, obj: Player) -> Any:
        return redirect("admin:support", obj.pk)

    response_post_save_add = response_post_save_change
