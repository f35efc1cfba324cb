from django.contrib import admin
from django.urls import include, path, re_path

from .api.reference import DocsView, SchemaView
from .runtime.health import server_error_view
from .runtime.metrics import metrics_page

handler500 = server_error_view

api = [
    path("", include("collection.urls")),
    path("", include("boosters.urls")),
    path("", include("matches.api.urls")),
    path("", include("morigard_site.api.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^api/schema/?$", SchemaView.as_view(), name="schema"),
    re_path(r"^api/docs/?$", DocsView.as_view(), name="docs"),
    re_path(r"^metrics/?$", metrics_page),
    path("admin/", admin.site.urls),
    path("", include("collection.catalog.urls")),
    path("", include("morigard_site.backoffice.urls")),
    path("", include("morigard_site.client.urls")),
]
