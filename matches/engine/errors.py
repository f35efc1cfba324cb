class IllegalMoveError(ValueError):
    pass


class CardNotInHandError(IllegalMoveError):
    pass


class SectorTakenError(IllegalMoveError):
    pass
