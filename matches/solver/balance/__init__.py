"""How strong cards and hands are, measured in many duels between bots."""
