class CatalogRefusal(Exception):
    """A curator's request was refused and changed nothing. It holds every reason, each as a sentence."""

    def __init__(self, *reasons: str) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = list(reasons)
