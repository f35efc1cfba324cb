"""What makes a draw checkable: secrets, commitments and the random stream."""
