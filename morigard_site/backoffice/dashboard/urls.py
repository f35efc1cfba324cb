from django.contrib import admin
from django.urls import path

from . import views

app_name = "dashboard"
urlpatterns = [
    path("", admin.site.admin_view(views.index_view)),
    path("pages/", admin.site.admin_view(admin.site.index), name="pages"),
    path("figures/count", admin.site.admin_view(views.count_view), name="count"),
    path("figures/<slug:name>.<slug:extension>", admin.site.admin_view(views.spreadsheet_view), name="spreadsheet"),
]
