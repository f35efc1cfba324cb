from django.urls import path

from .accounts import own_views
from .accounts import views as accounts
from .cards import views as cards
from .catalog import views as catalog
from .wallet import views as wallet

urlpatterns = [
    path("auth/register", accounts.RegisterView.as_view()),
    path("auth/guest", accounts.GuestView.as_view()),
    path("auth/login", accounts.LoginView.as_view()),
    path("auth/logout", accounts.LogoutView.as_view()),
    path("auth/password-reset", accounts.ResetRequestView.as_view()),
    path("auth/password-reset/confirm", accounts.ResetView.as_view()),
    path("me/password", own_views.PasswordView.as_view()),
    path("me/email", own_views.EmailView.as_view()),
    path("me/tokens", own_views.TokensView.as_view()),
    path("me/tokens/<uuid:id>", own_views.TokenView.as_view()),
    path("cards", catalog.CardsView.as_view()),
    path("collection", cards.CollectionView.as_view()),
    path("hands", cards.HandsView.as_view()),
    path("hands/<uuid:id>", cards.HandView.as_view()),
    path("wallet", wallet.WalletView.as_view()),
    path("wallet/entries", wallet.EntriesView.as_view()),
]
