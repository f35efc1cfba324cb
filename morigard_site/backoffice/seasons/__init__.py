"""Scheduling seasons in the admin, confirming their winners, and sending the prizes."""
