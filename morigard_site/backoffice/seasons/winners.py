"""The page of a season's winners: who leads, who is to be confirmed, or who was."""

from collections.abc import Sequence, Set
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views import View

from collection.accounts.models import Player
from collection.core.admin import admin_page
from collection.core.admin_questions import Question, unanswered
from collection.core.refusals import Refusal
from matches.actions.seasons import WinnersChanged, winners_digest
from matches.ladder.prizes import MAY_WIN, prizes_by_place, qualified, winners_of
from matches.ladder.seasons import running_duels
from matches.models import Award, Mode, Season, SeasonStatus

from ...messaging.actions import GRANT
from ..moderation.actions import cases_for
from ..moderation.farming import flags_for
from .actions import confirm_winners
from .wording import describe_dates, describe_total

CONFIRM = ["matches.confirm_season", GRANT]
MAX_PASSED_OVER = 50


class WinnersForm(forms.Form):
    left_out = forms.ModelMultipleChoiceField(Player.objects.all(), required=False)
    seen = forms.CharField()  # the digest of the list on the page


class WinnersPage(PermissionRequiredMixin, View):
    raise_exception = True

    def get_permission_required(self) -> list[str]:
        return ["matches.view_season", *(CONFIRM if self.request.method == "POST" else [])]

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._show(get_object_or_404(Season, pk=pk))

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        season, form = get_object_or_404(Season, pk=pk), WinnersForm(request.POST)
        if not form.is_valid():
            messages.error(request, WinnersChanged.default_detail)
            return redirect(request.path)
        left_out, seen = list(form.cleaned_data["left_out"]), form.cleaned_data["seen"]
        if "_recount" in request.POST:
            return self._show(season, left_out)
        awards = winners_of(season, [player.pk for player in left_out])
        is_ready = _can_be_confirmed(season) and winners_digest(awards) == seen  # or else the action says why not
        question = Question(_("Confirm these winners?"), [], _("Confirm and send the prizes"))
        if is_ready and unanswered(request, question):
            return self._show(season, left_out, question)
        try:
            confirm_winners(season, left_out, seen, cast(Player, request.user))
        except WinnersChanged as refusal:
            messages.warning(request, str(refusal.detail))
            return self._show(season, left_out)
        except Refusal as refusal:
            messages.warning(request, str(refusal.detail))
        else:
            messages.success(request, _("The winners are confirmed. Their prizes are being sent."))
        return redirect(request.path)

    def _show(self, season: Season, left_out: Sequence[Player] = (), question: Question | None = None) -> HttpResponse:
        if season.confirmed_at:
            awards = list(season.awards.select_related("player").order_by("mode", "place", "pk"))
        else:
            awards = winners_of(season, [player.pk for player in left_out])
        # The evidence names a player's opponents and matches.
        sees_flags = not season.confirmed_at and self.request.user.has_perm("accounts.view_player")
        player_ids = {award.player_id for award in awards} | {player.pk for player in left_out}
        flags = flags_for(player_ids, season) if sees_flags else {}
        cases = _open_cases(cast(Player, self.request.user), player_ids) if sees_flags else {}
        rows = [
            {
                "award": award,
                "prize": describe_total([award]),
                "flag": flags.get(award.player_id),
                "case_id": cases.get(award.player_id),
            }
            for award in awards
        ]
        return admin_page(
            self.request,
            "seasons/winners.html",
            _("Winners"),
            opts=Season._meta,
            subtitle=season.name,
            season=season,
            status=season.status(timezone.now()),
            dates=describe_dates(season),
            running_count=running_duels(season).count(),
            tables=[_table(season, mode, rows) for mode in Mode],
            left_out=[{"player": player, "flag": flags.get(player.pk)} for player in left_out],
            total=describe_total(awards) if awards else "",
            seen=winners_digest(awards),
            sees_flags=sees_flags,
            may_confirm=self.request.user.has_perms(CONFIRM) and _can_be_confirmed(season),
            question=question and question._replace(effects=_effects(awards, left_out, flags.keys())),
        )


def _can_be_confirmed(season: Season) -> bool:
    return season.status(timezone.now()) == SeasonStatus.CLOSING and not running_duels(season).exists()


def _open_cases(staff: Player, player_ids: Set[UUID]) -> dict[UUID, int]:
    """They have what the season's own duels do not show: reports, and flags for a longer period."""
    return dict(cases_for(staff).filter(player__in=player_ids, closed_at=None).values_list("player", "pk"))


def _table(season: Season, mode: Mode, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """A mode's winners, and the banned players and staff who would be among them."""
    winners = [row for row in rows if row["award"].mode == mode]
    barred = qualified(season).filter(~MAY_WIN, mode=mode).select_related("player")
    places = prizes_by_place(season.prizes.all(), mode)
    if places and len(winners) >= len(places):
        barred = barred.filter(points__gte=winners[-1]["award"].points)
    passed_over = barred[:MAX_PASSED_OVER] if places and not season.confirmed_at else []
    return {"mode": mode.label, "has_prizes": bool(places), "rows": winners, "passed_over": passed_over}


def _effects(awards: list[Award], left_out: Sequence[Player], flagged_ids: Set[UUID]) -> list[str]:
    effects = [_("Winners: %(count)d.") % {"count": len(awards)}]
    if awards:
        effects.append(_("They get %(total)s in all.") % {"total": describe_total(awards)})
    if flagged := len(flagged_ids & {award.player_id for award in awards}):
        effects.append(_("Flagged players among them: %(count)d.") % {"count": flagged})
    if left_out:
        effects.append(_("Left out: %(names)s.") % {"names": ", ".join(map(str, left_out))})
    return [*effects, _("The list cannot be changed afterwards.")]
