"""The routes of this app, with their serializers and throttles."""
