import hashlib
from collections.abc import Iterator

from .card import BASE_SET, Card
from .invariants import catalog_faults
from .models import Art, CardSet, CatalogState, DraftCard, Release


def audit_releases() -> Iterator[str]:
    """Every release keeps the rules, and the newest is live."""
    versions = []
    for release in Release.objects.order_by("version").iterator(chunk_size=20):
        versions.append(release.version)
        try:
            for fault in catalog_faults([Card(**card) for card in release.cards]):
                yield f"release {release.version}: {fault}"
        except TypeError as error:
            yield f"release {release.version} does not hold cards: {error}"
    live = CatalogState.objects.values_list("live", flat=True).first() or 0
    if versions != list(range(1, live + 1)):
        yield f"release {live} is live, but the releases are {versions}"


def audit_sets() -> Iterator[str]:
    """No release withdraws a set, and the released sets are those of the newest release."""
    live: set[str] = set()
    for release in Release.objects.order_by("version").iterator(chunk_size=20):
        earlier, live = live, {card.get("set", BASE_SET) for card in release.cards}
        for code in earlier - live:
            yield f"release {release.version} withdraws the set {code}"
    released = set(CardSet.objects.filter(released=True).values_list("code", flat=True))
    for code in live - released:
        yield f"the live release holds the set {code}, which is not released"
    for code in released - live:
        yield f"the set {code} is released, but the live release has no card of it"


def audit_art() -> Iterator[str]:
    """Every uploaded picture that a card or a booster shows is stored, and unchanged."""
    stored = {""}
    for art in Art.objects.iterator(chunk_size=20):
        stored.add(art.digest)
        if hashlib.sha256(art.content).hexdigest() != art.digest:
            yield f"picture {art.digest} does not match its digest"
    for release in Release.objects.iterator(chunk_size=20):
        for digest in {card.get("art", "") for card in release.cards} - stored:
            yield f"release {release.version} shows picture {digest}, which is missing"
    for digest in set(DraftCard.objects.values_list("art", flat=True)) - stored:
        yield f"the draft shows picture {digest}, which is missing"
    for code, digest in CardSet.objects.values_list("code", "art"):
        if digest not in stored:
            yield f"set {code} shows picture {digest}, which is missing"
