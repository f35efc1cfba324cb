"""Views written as Django's and DRF's docs teach work under /api/v1/."""

import pytest
from django import test
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path, re_path
from rest_framework.decorators import api_view, permission_classes, throttle_classes
from rest_framework.response import Response
from rest_framework.throttling import UserRateThrottle

from collection.cards.models import Hand
from collection.core.idempotency import idempotent


class OncePerDay(UserRateThrottle):
    rate = "1/day"


def plain(request, word):
    return JsonResponse({"word": word})


def forbidden(request):
    raise PermissionDenied


@api_view()
def whoami(request):
    return Response({"name": request.user.username})


@api_view()
def missing(request):
    get_object_or_404(Hand)


@api_view()
@throttle_classes([OncePerDay])
def daily(request):
    return Response()


@api_view(["POST"])
@permission_classes([])
@idempotent
def scribble(request):
    number = Hand.objects.count()
    Hand.objects.create(player=request.user, number=number, name="", cards=[])
    return Response({"number": number}, status=201)


urlpatterns = [
    re_path(r"^api/v1/plain/(\w+)$", plain),
    path("api/v1/forbidden", forbidden),
    path("api/v1/whoami", whoami),
    path("api/v1/missing", missing),
    path("api/v1/daily", daily),
    path("api/v1/scribble", scribble),
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def client(ivan):
    return test.Client(headers={"Authorization": f"Bearer {ivan.token}"})


def test_a_django_function_view_answers(client):
    assert client.get("/api/v1/plain/hello").json() == {"word": "hello"}


def test_a_drf_function_view_knows_the_player_and_refuses_a_stranger(client):
    assert client.get("/api/v1/whoami").json() == {"name": "Иван"}
    assert test.Client().get("/api/v1/whoami").json()["code"] == "unauthenticated"


@pytest.mark.parametrize(("view", "status"), [("missing", 404), ("forbidden", 403)])
def test_djangos_own_exceptions_get_their_usual_status(client, view, status):
    assert client.get(f"/api/v1/{view}").json()["status"] == status


def test_a_stock_throttle_works(client):
    cache.clear()
    first, second = client.get("/api/v1/daily"), client.get("/api/v1/daily")

    assert (first.status_code, second.json()["code"], int(second["Retry-After"]) > 0) == (200, "rate_limited", True)


def test_a_function_view_can_be_idempotent(client):
    answers = [client.post("/api/v1/scribble", headers={"Idempotency-Key": key}).json() for key in "aab"]

    assert answers == [{"number": 0}, {"number": 0}, {"number": 1}]


def test_a_key_needs_a_token_even_where_the_view_does_not(game):
    assert test.Client().post("/api/v1/scribble", headers={"Idempotency-Key": "a"}).status_code == 401
