"""What the views of every app are built from."""
