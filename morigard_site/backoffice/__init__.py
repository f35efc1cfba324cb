"""What spans the apps."""
