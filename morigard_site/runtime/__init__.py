"""What keeps a site running."""
