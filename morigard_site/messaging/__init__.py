"""Sending messages and claiming their gifts, which need payments, matches and boosters as well as the inbox."""
