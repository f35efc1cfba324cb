"""The same two routes in Django and DRF as their tutorials teach, to measure against."""
