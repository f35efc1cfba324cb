"""The numbers that the game's rules fix. The engine and the draws import this, so it must not import Django."""

HAND_SIZE = 5
MAX_DIVINE_IN_QUEUE = 1  # with four each, neither side can capture, and the first mover always wins 5:4
STARTER_DECK_SIZE = 32
BOOSTER_SIZE = 5
BOOSTER_LIMIT = 12
MAX_CARDS_OF_A_RACE = 2  # in one booster

MIN_EXPANSION_SIZE = 10
MAX_EXPANSION_SIZE = 120

MIN_VALUE = 1
MAX_ORDINARY_VALUE = 9
MAX_VALUE = 10  # a divine card has it on every side, and no bonus goes past it
