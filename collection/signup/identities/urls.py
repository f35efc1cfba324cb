from django.urls import path

from .views import linking, sign_in

urlpatterns = [
    path("auth/providers", sign_in.ProvidersView.as_view()),
    path("auth/telegram", sign_in.TelegramView.as_view()),
    path("auth/oidc", sign_in.OidcView.as_view()),
    path("auth/oidc/nonce", sign_in.NonceView.as_view()),
    path("auth/oidc/authorize", sign_in.AuthorizeView.as_view()),
    path("auth/oidc/exchange", sign_in.ExchangeView.as_view()),
    path("me/identities", linking.IdentitiesView.as_view()),
    path("me/identities/unlink", linking.UnlinkView.as_view()),
    path("me/confirm", linking.ConfirmView.as_view()),
]
