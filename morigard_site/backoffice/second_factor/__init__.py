"""A second factor for staff: an authenticator app, through django-otp, and recovery codes."""
