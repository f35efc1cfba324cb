"""Stored messages to players. morigard_site/messaging chooses their recipients and hands over their gifts."""
