"""What each shortcut past a framework gains. docs/architecture.md has the table."""
