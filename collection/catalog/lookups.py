"""Which set a request asks about."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from .card import BASE_SET
from .releases import Catalog, SetIndex


class SetQuerySerializer(serializers.Serializer[Any]):
    set = serializers.CharField(required=False, help_text="A set's code; the base set if left out.")


class SetsQuerySerializer(serializers.Serializer[Any]):
    set = serializers.CharField(required=False, help_text="A set's code, or `all`; the base set if left out.")


def requested_set(request: Request) -> str:
    """Any text is either a set's code or `not_found`, so the serializers above only document the parameter."""
    return request.query_params.get("set") or BASE_SET


def released_set(catalog: Catalog, code: str) -> SetIndex:
    if code not in catalog.sets:
        raise NotFound(_("There is no such set of cards."))
    return catalog.sets[code]
