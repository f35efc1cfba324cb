"""The API routes that span the apps."""

from django.urls import path

from . import views

urlpatterns = [
    path("me", views.AccountView.as_view()),
    path("me/export", views.ExportView.as_view()),
]
