from django.utils.translation import gettext as _


class CatalogRefusal(Exception):
    """A curator's request was refused and changed nothing. It holds every reason, each as a sentence."""

    def __init__(self, *reasons: str) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = list(reasons)


class NoSuchSet(CatalogRefusal):
    def __init__(self, code: str, known: list[str]) -> None:
        message = _("There is no set “%(code)s”. The sets are: %(known)s.")
        super().__init__(message % {"code": code, "known": ", ".join(known)})
