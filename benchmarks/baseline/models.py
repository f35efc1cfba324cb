# ruff: noqa: DJ008
from django.contrib.auth.models import User
from django.db import models


class Card(models.Model):
    code = models.SlugField(unique=True)
    race = models.CharField(max_length=16)
    tier = models.CharField(max_length=16)

    class Meta:
        ordering = ["id"]


class Profile(models.Model):
    user = models.OneToOneField(User, models.CASCADE)
    balance = models.IntegerField()
    cards = models.ManyToManyField(Card)


class Booster(models.Model):
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="boosters")
    status = models.CharField(max_length=16, default="sealed")
    price = models.IntegerField()


class Entry(models.Model):
    profile = models.ForeignKey(Profile, models.CASCADE)
    amount = models.IntegerField()
    balance_after = models.IntegerField()
    created_at = models.DateTimeField(auto_now_add=True)


class Purchase(models.Model):
    profile = models.ForeignKey(Profile, models.CASCADE)
    key = models.CharField(max_length=255)
    booster = models.OneToOneField(Booster, models.CASCADE)

    class Meta:
        unique_together = ["profile", "key"]
