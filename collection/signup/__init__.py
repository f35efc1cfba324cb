"""What makes a whole player out of an account, a wallet and a secret: signing up and logging in."""
