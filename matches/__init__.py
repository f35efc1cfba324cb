"""Playing: invites, the queue, moves, bots and ratings."""
