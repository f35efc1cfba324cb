from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Opponent(models.TextChoices):
    INVITE = "invite", _("invite")
    BOT = "bot", _("bot")
    QUEUE = "queue", _("queue")


class Mode(models.TextChoices):
    BASIC = "basic", _("basic")
    EXTENDED = "extended", _("extended")


class Format(models.TextChoices):
    SINGLE = "single", _("single game")
    DUEL = "duel", _("duel")


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting")
    PLAYING = "playing", _("playing")
    FINISHED = "finished", _("finished")
    CANCELLED = "cancelled", _("cancelled")


class Ending(models.TextChoices):
    BOARD = "board", _("full board")
    RESIGNATION = "resignation", _("resignation")
    TIMEOUT = "timeout", _("time-out")


class Outcome(models.TextChoices):
    WIN = "win", _("win")
    DRAW = "draw", _("draw")
    LOSS = "loss", _("loss")


class Level(models.TextChoices):
    EASY = "easy", _("easy")
    NORMAL = "normal", _("normal")
    HARD = "hard", _("hard")


class SeasonStatus(models.TextChoices):
    ANNOUNCED = "announced", pgettext_lazy("season", "Announced")
    RUNNING = "running", pgettext_lazy("season", "Running")
    CLOSING = "closing", pgettext_lazy("season", "Closing")
    FINISHED = "finished", pgettext_lazy("season", "Finished")
