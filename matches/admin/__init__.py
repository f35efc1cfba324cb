"""The balance report as curators read it."""

from . import reports
