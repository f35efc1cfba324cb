from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import capfirst
from django.views import View

from boosters.models import Booster
from boosters.serializers import show_booster
from collection.accounts.bans import may_ban
from collection.accounts.models import Ban, Player
from collection.core.admin import admin_page
from collection.core.admin_once import claim_form, say_done_already
from collection.core.admin_questions import Question, unanswered
from collection.core.json import Json
from collection.core.refusals import Refusal
from collection.signup.identities.bans import bans_in_force
from collection.signup.identities.serializers import show_identity
from collection.wallet.grants import may_grant
from collection.wallet.models import Wallet
from matches.models import Match, Seat
from matches.state import load_matches
from matches.visibility import show_match

from ..renaming import may_rename
from ..roles import group_title
from ..second_factor.actions import device_of
from .forms import ActionForm, GrantForm
from .matches import are_playing, describe_match
from .moderating import BanForm, ChangeBanForm, RenameForm, UnbanForm
from .sections import SECTIONS, Context, Section

ACTION_FORMS: dict[str, type[ActionForm]] = {
    "grant": GrantForm,
    "ban": BanForm,
    "change_ban": ChangeBanForm,
    "unban": UnbanForm,
    "rename": RenameForm,
}


class SupportView(View):
    def get(self, request: HttpRequest, player_id: UUID) -> HttpResponse:
        return self._page(_staff(request), get_object_or_404(Player, pk=player_id), {})

    def post(self, request: HttpRequest, player_id: UUID) -> HttpResponse:
        name = request.POST.get("action", "")
        if name not in ACTION_FORMS:
            raise BadRequest("There is no such action.")
        staff, player = _staff(request, ACTION_FORMS[name].permission), get_object_or_404(Player, pk=player_id)
        action, question = ACTION_FORMS[name](request, player, request.POST, prefix=name), None
        if action.is_valid():
            try:
                if not (question := self._perform(action)):
                    return redirect("admin:support", player.pk)
            except Refusal as refusal:
                messages.error(request, str(refusal.detail))
        return self._page(staff, player, {name: action}, question)

    def _perform(self, action: ActionForm) -> Question | None:
        """Act and say so, or return the question that must be answered first."""
        with transaction.atomic():
            claimed = claim_form(self.request)
            if claimed and (question := unanswered(self.request, *action.questions())):
                transaction.set_rollback(True)
                return question
            done = claimed and action.perform()
        if done:
            messages.success(self.request, done)
        else:
            say_done_already(self.request)
        return None

    def _page(
        self, staff: Player, player: Player, sent: dict[str, ActionForm], question: Question | None = None
    ) -> HttpResponse:
        action_forms = {
            name: form(self.request, player, prefix=name)
            for name, form in ACTION_FORMS.items()
            if staff.has_perm(form.permission) and (name == "unban" or not player.erased_at)
        }
        playing = are_playing(staff, player)
        context = {
            "opts": Player._meta,
            "player": player,
            "groups": [group_title(name) for name in player.group_names()],
            "wallet": Wallet.objects.filter(player=player).first(),
            "action_forms": action_forms | sent,
            "question": question,
            "may_grant": may_grant(staff, player),
            "may_ban": may_ban(staff, player),
            "may_rename": may_rename(staff, player),
            "ban": Ban.objects.filter(player=player).first() if player.banned_at else None,
            "identities": [show_identity(identity) for identity in player.identities.order_by("linked_at")],
            "identity_ban": bans_in_force().filter(player=player).first() if player.erased_at else None,
            "has_second_factor": player.is_staff_or_superuser and device_of(player) is not None,
            "sections": [
                self._section(section, player, withheld=playing and section.shows_cards)
                for section in SECTIONS
                if staff.has_perm(section.permission)
            ],
        }
        return admin_page(self.request, "backoffice/support.html", player.username, **context)

    def _section(self, section: Section, player: Player, *, withheld: bool) -> Context:
        heading = {"name": section.name, "title": section.title}
        if withheld:
            return {**heading, "template": "backoffice/withheld.html"}
        query = self.request.GET.copy()
        cursor = query.pop(section.name, [""])[-1]
        below = int(cursor) if cursor.isdecimal() and len(cursor) < 19 else None
        loaded = section.load(player, below)
        if below is not None:
            loaded["newest_query"] = f"?{query.urlencode()}"
        if loaded.get("older"):
            query[section.name] = loaded["older"]
            loaded["older_query"] = f"?{query.urlencode()}"
        return {**heading, **loaded, "template": f"backoffice/sections/{section.name}.html"}


def download_booster(request: HttpRequest, player_id: UUID, pk: UUID) -> HttpResponse:
    staff = _staff(request, "boosters.view_booster")
    booster = get_object_or_404(Booster.objects.select_related("player", "secret"), player=player_id, pk=pk)
    if are_playing(staff, booster.player):
        raise PermissionDenied
    return _attachment("booster", show_booster(booster))


def match_view(request: HttpRequest, player_id: UUID, pk: UUID) -> HttpResponse:
    _staff(request, "matches.view_match")
    seat = get_object_or_404(Seat.objects.select_related("match", "player"), player=player_id, match=pk)
    [state] = load_matches([seat.match])
    context = {
        "opts": Player._meta,
        "player": seat.player,
        "section": {"matches": [describe_match(state, seat.number)]},
    }
    return admin_page(request, "backoffice/match.html", capfirst(Match._meta.verbose_name), **context)


def download_match(request: HttpRequest, player_id: UUID, pk: UUID) -> HttpResponse:
    _staff(request, "matches.view_match")
    [state] = load_matches([get_object_or_404(Match, seats__player=player_id, pk=pk)])
    return _attachment("match", show_match(state, viewer=None))


def _staff(request: HttpRequest, *permissions: str) -> Player:
    staff = request.user
    if not staff.has_perms(["accounts.view_player", *permissions]):
        raise PermissionDenied
    assert isinstance(staff, Player)
    return staff


def _attachment(kind: str, shown: Json) -> HttpResponse:
    """A file for `morigard verify`."""
    headers = {"Content-Disposition": f'attachment; filename="{kind}-{shown["id"]}.json"'}
    return JsonResponse(shown, headers=headers, json_dumps_params={"ensure_ascii": False, "indent": 2})
