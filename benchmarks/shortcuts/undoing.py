"""Each shortcut undone: patches that put the framework's usual way back, for one request at a time."""

from typing import Any
from unittest.mock import patch

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.test import override_settings

from boosters import views as booster_views
from boosters.serializers import BoosterSerializer
from collection.cards import views as card_views
from collection.cards.serializers import CollectionSerializer
from collection.core import prepared
from matches import state
from matches.api import matches as match_views
from matches.api.serializers import MatchSerializer
from morigard_site.runtime.bridge import Bridge
from morigard_site.runtime.streams import EventStreams

API_MIDDLEWARE = "morigard_site.api.middleware.api_middleware"


def _through_the_orm(query: prepared.PreparedQuery[Any], **given: object) -> list[Any]:
    stock = prepared.Param.as_sql
    prepared.Param.as_sql = lambda param, compiler, connection: ("%s", [given[param.name]])  # type: ignore[method-assign,assignment]
    try:
        return list(query.build())
    finally:
        prepared.Param.as_sql = stock  # type: ignore[method-assign]


def _each_through_the_orm(*queries: prepared.PreparedQuery[Any], **given: object) -> list[list[Any]]:
    return [_through_the_orm(query, **given) for query in queries]


def _serialized(module: Any, name: str, serializer: Any) -> Any:
    show = getattr(module, name)
    return patch.object(module, name, lambda *args, **kwargs: serializer(show(*args, **kwargs)).data)


def patches(streams: EventStreams) -> dict[str, list[Any]]:
    bridge = streams.application
    assert isinstance(bridge, Bridge)
    with override_settings(MIDDLEWARE=sorted(settings.MIDDLEWARE, key=API_MIDDLEWARE.__eq__)):
        with_all_middleware = WSGIHandler()
    return {
        "Prepared reads": [
            patch.object(module, "fetch_together", _each_through_the_orm) for module in (prepared, state)
        ],
        "Prepared writes": [patch.object(prepared, "_is_plain", lambda model: False)],
        "Answers as dictionaries": [
            _serialized(card_views, "show_collection", CollectionSerializer),
            _serialized(booster_views, "show_booster", BoosterSerializer),
            _serialized(match_views, "show_match", MatchSerializer),
        ],
        "Skipping the pages' middleware": [patch.object(bridge, "_django", with_all_middleware)],
        # Django's docs say to turn lasting connections off under ASGI.
        "The WSGI bridge": [
            patch.object(streams, "application", ASGIHandler()),
            patch.dict(connections.settings["default"], CONN_MAX_AGE=0),
        ],
    }
