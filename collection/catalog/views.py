import hashlib
from functools import lru_cache

import orjson
from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.core.json import Json
from collection.core.refusals import refuses
from collection.core.views import PublicView

from .card import BASE_SET
from .lookups import released_set
from .models import Release
from .releases import Catalog, catalog_at, live_catalog
from .serializers import CatalogQuerySerializer, CatalogSerializer
from .sets import ALL_SETS


@lru_cache(maxsize=128)
def _listing(catalog: Catalog, set_code: str, language: str) -> tuple[Json, str]:
    codes = catalog.cards if set_code == ALL_SETS else released_set(catalog, set_code).cards
    listing = {"version": catalog.version, "results": catalog.show(codes)}
    return listing, f'"{hashlib.sha256(orjson.dumps(listing)).hexdigest()[:32]}"'


def _find(version: int | None, set_code: str) -> Catalog:
    if version is None:
        return live_catalog(set_code)
    try:
        return catalog_at(version)
    except Release.DoesNotExist:
        raise NotFound(_("There is no such release of the catalog.")) from None


@extend_schema(tags=["Collection"])
class CardsView(PublicView):
    @extend_schema(
        operation_id="get_cards",
        parameters=[CatalogQuerySerializer],
        responses={200: CatalogSerializer, 304: OpenApiResponse(description="Your copy is current.")},
    )
    @refuses(NotFound)
    def get(self, request: Request) -> HttpResponseBase:
        """The catalog

        The base set's 96 cards, or another set's. Send the `ETag` back as `If-None-Match` to get 304 while nothing
        has changed.
        """
        query = self.validated_query(CatalogQuerySerializer)
        version = query.get("version")
        # A client that knows no sets names a version to check a match, whose cards may be of any set.
        set_code = query.get("set", BASE_SET if version is None else ALL_SETS)
        listing, etag = _listing(_find(version, set_code), set_code, get_language())
        response = Response(listing, headers={"ETag": etag, "Cache-Control": "no-cache"})
        answer = get_conditional_response(request, etag=etag, response=response)
        return answer if answer and answer.status_code == 304 else response
