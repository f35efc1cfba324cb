from django.urls import path

from . import analysis, blocks, challenges, formats, ladder, matches, profiles, seasons, sharing, trial

urlpatterns = [
    path("matches", matches.MatchesView.as_view()),
    path("matches/join", matches.JoinView.as_view()),
    path("matches/<uuid:id>", matches.MatchView.as_view()),
    path("matches/<uuid:id>/moves", matches.MovesView.as_view()),
    path("matches/<uuid:id>/resign", matches.ResignView.as_view()),
    path("matches/<uuid:id>/cancel", matches.CancelView.as_view()),
    path("matches/<uuid:id>/rematch", matches.RematchView.as_view()),
    path("matches/<uuid:id>/share", sharing.ShareView.as_view()),
    path("matches/<uuid:id>/analysis", analysis.AnalysisView.as_view()),
    path("hands/<uuid:id>/advice", analysis.AdviceView.as_view()),
    path("hands/suggestion", analysis.SuggestionView.as_view()),
    path("queue/format", formats.QueueFormatView.as_view()),
    path("replays/<slug:code>/analysis", analysis.ReplayAnalysisView.as_view()),
    path("replays/<slug:code>", sharing.ReplayView.as_view()),
    path("leaderboard", ladder.LeaderboardView.as_view()),
    path("seasons", seasons.SeasonsView.as_view()),
    path("leaderboard/me", ladder.OwnRanksView.as_view()),
    path("me/record", ladder.RecordView.as_view()),
    path("invites/<str:code>", matches.InviteView.as_view()),
    path("players/<str:username>", profiles.ProfileView.as_view()),
    path("challenges", challenges.ChallengesView.as_view()),
    path("challenges/<uuid:id>", challenges.ChallengeView.as_view()),
    path("challenges/<uuid:id>/accept", challenges.AcceptChallengeView.as_view()),
    path("blocks", blocks.BlocksView.as_view()),
    path("blocks/<uuid:id>", blocks.BlockView.as_view()),
    path("rules/play", trial.TrialView.as_view()),
]
