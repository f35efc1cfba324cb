from django.urls import path

from . import views

urlpatterns = [
    path("shop", views.ShopView.as_view()),
    path("boosters", views.BoostersView.as_view()),
    path("boosters/<uuid:id>", views.BoosterView.as_view()),
    path("boosters/<uuid:id>/open", views.OpenBoosterView.as_view()),
]
