from django.urls import path

from . import set_list, views
from .payments import views as payments

urlpatterns = [
    path("sets", set_list.SetsView.as_view()),
    path("shop", views.ShopView.as_view()),
    path("boosters", views.BoostersView.as_view()),
    path("boosters/<uuid:id>", views.BoosterView.as_view()),
    path("boosters/<uuid:id>/open", views.OpenBoosterView.as_view()),
    path("payments", payments.PaymentsView.as_view()),
    path("payments/<uuid:id>", payments.PaymentView.as_view()),
    path("webhooks/stripe", payments.StripeWebhookView.as_view()),
    path("webhooks/yookassa", payments.YooKassaWebhookView.as_view()),
]
