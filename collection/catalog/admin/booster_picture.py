from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from collection.accounts.models import Player

from ..art import booster_art_url
from ..refusals import CatalogRefusal
from ..sets import change_booster_picture
from ..uploads.reading import read_uploaded_picture
from .card_forms import PICTURE_TYPES
from .pages import Page, with_status


class BoosterPicturePage(Page):
    """A page of its own, because the set's form may ask a question, and answering one does not send files again."""

    permission_required = "catalog.change_cardset"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.ask([])

    def post(self, request: HttpRequest) -> HttpResponse:
        code, upload = self.card_set.code, request.FILES.get("picture")
        try:
            if not (upload or "remove" in request.POST):
                raise CatalogRefusal(_("Choose at least one file."))
            picture = read_uploaded_picture(upload) if upload else None
            change_booster_picture(code, picture, cast(Player, request.user))
        except CatalogRefusal as refusal:
            return with_status(self.ask(refusal.reasons), refusal)
        messages.success(request, _("The booster’s picture is saved.") if picture else _("The picture is removed."))
        return self.go_to("booster")

    def ask(self, problems: list[str]) -> HttpResponse:
        picture = booster_art_url(self.card_set)
        return self.show("booster", _("Booster’s picture"), problems=problems, types=PICTURE_TYPES, picture=picture)
