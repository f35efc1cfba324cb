"""Everything that changes a match. Each action is one transaction."""
