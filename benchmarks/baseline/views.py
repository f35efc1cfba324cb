from collections import Counter
from typing import Any

from django.db import transaction
from django.urls import path
from rest_framework import generics, serializers
from rest_framework.authentication import TokenAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from .models import Booster, Entry, Profile, Purchase

PRICE = 100
CARDS_OF_A_RACE = 23


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"


class CollectionSerializer(serializers.ModelSerializer):
    cards = serializers.SlugRelatedField(many=True, read_only=True, slug_field="code")
    selectable = serializers.SerializerMethodField()
    boosters_opened = serializers.SerializerMethodField()
    races = serializers.SerializerMethodField()

    class Meta:
        model = Profile
        fields = ["cards", "selectable", "boosters_opened", "races"]

    def get_selectable(self, profile: Profile) -> list[str]:
        return [card.code for card in profile.cards.all() if card.tier != "starter"]

    def get_boosters_opened(self, profile: Profile) -> int:
        return sum(card.tier == "booster" for card in profile.cards.all()) // 5

    def get_races(self, profile: Profile) -> dict[str, Any]:
        owned = Counter(card.race for card in profile.cards.all() if card.tier != "divine")
        return {
            race: {"owned": count, "total": CARDS_OF_A_RACE, "divine": count == CARDS_OF_A_RACE}
            for race, count in owned.items()
        }


class BoosterSerializer(serializers.ModelSerializer):
    class Meta:
        model = Booster
        fields = ["id", "status", "price"]
        read_only_fields = ["status"]


class CollectionView(generics.RetrieveAPIView):
    authentication_classes = [BearerAuthentication]
    permission_classes = [IsAuthenticated]
    serializer_class = CollectionSerializer

    def get_object(self) -> Profile:
        return Profile.objects.prefetch_related("cards").get(user=self.request.user)


class BoostersView(generics.CreateAPIView):
    authentication_classes = [BearerAuthentication]
    permission_classes = [IsAuthenticated]

    @transaction.atomic
    def create(self, request: Request) -> Response:
        order = BoosterSerializer(data=request.data)
        order.is_valid(raise_exception=True)
        profile = Profile.objects.select_for_update().get(user=request.user)
        key = request.headers["Idempotency-Key"]
        if earlier := Purchase.objects.filter(profile=profile, key=key).first():
            return Response(BoosterSerializer(earlier.booster).data, status=201)
        if order.validated_data["price"] != PRICE or profile.balance < PRICE or profile.boosters.count() >= 12:
            return Response(status=409)
        profile.balance -= PRICE
        profile.save()
        Entry.objects.create(profile=profile, amount=-PRICE, balance_after=profile.balance)
        Purchase.objects.create(profile=profile, key=key, booster=order.save(profile=profile))
        return Response(order.data, status=201)


urlpatterns = [path("api/v1/collection", CollectionView.as_view()), path("api/v1/boosters", BoostersView.as_view())]
