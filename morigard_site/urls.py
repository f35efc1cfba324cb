from django.contrib import admin
from django.urls import include, path, re_path
from django.views.i18n import set_language

import boosters.urls
import collection.signup.identities.urls
import collection.urls
import matches.api.urls
from collection.catalog.art_views import serve_art, serve_png

from .api.events import EventsView
from .api.reference import DocsView, SchemaView
from .api.views import SiteView
from .backoffice.admin.session import session_view
from .backoffice.moderation.views import ReportsView
from .backoffice.views import AccountView, ExportView
from .client.views import game_page, sign_in_return_page
from .integrations.views import GrantsView, SessionsView
from .messaging.views import ClaimView, InboxView, ReadView
from .runtime.health import server_error_view
from .runtime.metrics import metrics_page

handler500 = server_error_view

# One flat list, because Django is slow to pass over an `include` that does not match.
api = [
    *collection.urls.urlpatterns,
    *boosters.urls.urlpatterns,
    *matches.api.urls.urlpatterns,
    path("events", EventsView.as_view()),
    path("inbox", InboxView.as_view()),
    path("inbox/<uuid:id>/read", ReadView.as_view()),
    path("inbox/<uuid:id>/claim", ClaimView.as_view()),
    path("me", AccountView.as_view()),
    path("me/export", ExportView.as_view()),
    path("operator/sessions", SessionsView.as_view()),
    path("operator/grants", GrantsView.as_view()),
    path("reports", ReportsView.as_view()),
    path("site", SiteView.as_view()),
    *collection.signup.identities.urls.urlpatterns,
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^api/schema/?$", SchemaView.as_view(), name="schema"),
    re_path(r"^api/docs/?$", DocsView.as_view(), name="docs"),
    re_path(r"^metrics/?$", metrics_page),
    path("admin/session", admin.site.admin_view(session_view), name="admin_session"),
    path("admin/", include("morigard_site.backoffice.dashboard.urls")),  # first, since it has the admin's first page
    path("admin/second-factor/", include("morigard_site.backoffice.second_factor.urls")),
    path("admin/", admin.site.urls),
    re_path(r"^art/(?P<digest>[0-9a-f]{64})\.webp$", serve_art, name="art"),
    re_path(r"^art/(?P<digest>[0-9a-f]{64})\.png$", serve_png),
    re_path(r"^art/(?P<name>\w+/\w+)\.png$", serve_png),
    path("language", set_language, name="set_language"),  # outside /admin/, because the sign-in page uses it too
    path("sign-in/<slug:provider>", sign_in_return_page),
    path("", game_page, name="game"),
]
