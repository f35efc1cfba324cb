from django.urls import path

from .api import matches, trial

urlpatterns = [
    path("matches", matches.MatchesView.as_view()),
    path("matches/join", matches.JoinView.as_view()),
    path("matches/<uuid:id>", matches.MatchView.as_view()),
    path("matches/<uuid:id>/moves", matches.MovesView.as_view()),
    path("matches/<uuid:id>/resign", matches.ResignView.as_view()),
    path("invites/<str:code>", matches.InviteView.as_view()),
    path("rules/play", trial.TrialView.as_view()),
]
