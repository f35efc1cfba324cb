"""The routes of this app, and the shapes of their requests and answers."""
