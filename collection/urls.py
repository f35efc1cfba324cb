from django.urls import path

from .accounts import views as accounts
from .cards import views as cards
from .catalog import views as catalog
from .signup import views as signup
from .usernames import views as usernames
from .wallet import views as wallet
from .wallet.promo import views as promo

urlpatterns = [
    path("auth/register", signup.RegisterView.as_view()),
    path("auth/guest", signup.GuestView.as_view()),
    path("auth/login", signup.LoginView.as_view()),
    path("auth/logout", accounts.LogoutView.as_view()),
    path("auth/password-reset", accounts.ResetRequestView.as_view()),
    path("auth/password-reset/check", signup.ResetLinkView.as_view()),
    path("auth/password-reset/confirm", signup.ResetView.as_view()),
    path("me/password", accounts.PasswordView.as_view()),
    path("me/username", usernames.UsernameView.as_view()),
    path("me/email", accounts.EmailView.as_view()),
    path("me/tokens", accounts.TokensView.as_view()),
    path("me/tokens/<uuid:id>", accounts.TokenView.as_view()),
    path("cards", catalog.CardsView.as_view()),
    path("collection", cards.CollectionView.as_view()),
    path("hands", cards.HandsView.as_view()),
    path("hands/<uuid:id>", cards.HandView.as_view()),
    path("wallet", wallet.WalletView.as_view()),
    path("wallet/entries", wallet.EntriesView.as_view()),
    path("promo-codes/redeem", promo.RedeemView.as_view()),
]
