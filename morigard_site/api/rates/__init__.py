"""Rate limits: `table` says what they are, `meter` applies them, and `counters` keeps the counts."""
