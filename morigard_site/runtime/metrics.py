"""`/metrics`: what this server's processes have counted, and the state of the whole site."""

import os
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from rest_framework.exceptions import NotAuthenticated

from collection.accounts.tokens import bearer_secret

from ..api.problems import problem_response
from .site_metrics import SiteMetrics

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_OWN = CollectorRegistry()
_REQUESTS = Counter("morigard_http_requests", "Requests answered.", ["method", "route", "status"], registry=_OWN)
_DURATIONS = Histogram(
    "morigard_http_request_duration_seconds",
    "From a request's arrival to the start of its answer.",
    ["method", "route"],
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_OWN,
)
OPEN_STREAMS = Gauge("morigard_open_streams", "Event streams open.", multiprocess_mode="livesum", registry=_OWN)

_SITE_METRICS = SiteMetrics()


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    requests, durations = _series_of(method, route, status)
    requests.inc()
    durations.observe(seconds)


@cache
def _series_of(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _DURATIONS.labels(method, route)


def metrics_for_token(request: HttpRequest) -> HttpResponse:
    known = settings.METRICS_TOKEN and constant_time_compare(bearer_secret(request) or "", settings.METRICS_TOKEN)
    return _metrics() if known else _refusal()


def metrics_page(request: HttpRequest) -> HttpResponse:
    return _metrics() if request.user.is_superuser else _refusal()


def _refusal() -> HttpResponse:
    return problem_response(
        NotAuthenticated("Send MORIGARD_METRICS_TOKEN as a bearer token, or sign in as a superuser.")
    )


def _metrics() -> HttpResponse:
    pooled = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    counted = MultiProcessCollector(None) if pooled else _OWN  # type: ignore[no-untyped-call]
    content = generate_latest(counted) + generate_latest(_SITE_METRICS)
    return HttpResponse(content, content_type=CONTENT_TYPE, headers={"Cache-Control": "no-store"})
