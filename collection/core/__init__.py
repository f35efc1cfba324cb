"""What every app is built from. It knows nothing of players, cards or coins."""
