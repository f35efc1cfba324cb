"""The balance report as curators read it."""
