from collections.abc import Iterator

from .models import StaffAction


def audit_staff_log() -> Iterator[str]:
    """Personal details are missing from the staff's log only where the player has been erased."""
    blanked = StaffAction.objects.filter(personal__isnull=True, player__erased_at__isnull=True)
    for number in blanked.values_list("pk", flat=True).iterator():
        yield f"entry {number} has lost its details, but its player has not been erased"
