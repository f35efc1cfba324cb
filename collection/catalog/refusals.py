class CatalogRefusal(Exception):
    """Something that a curator asked for and that changed nothing. It holds every reason, each a sentence."""

    def __init__(self, *reasons: str) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = list(reasons)
