import shutil
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser

from collection.core.progress import progress_to

_CLEAR_LINE = "\r\x1b[K"


class _BriefParser(CommandParser):
    def error(self, message: str) -> NoReturn:
        if self.called_from_command_line:
            self.exit(2, f"{self.prog}: {message}\n")
        super().error(message)


class SiteCommand(BaseCommand):
    """A command that fails says why in one line."""

    requires_system_checks: Any = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # Django offers no way to choose the parser's class, and the stock one prints its usage first.
        parser.__class__ = _BriefParser
        self.add_verbs(parser)
        return parser

    def add_verbs(self, parser: CommandParser) -> None:
        """Add subcommands here and not in `add_arguments`, so that they get the parser's brief errors too."""

    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        """Keep one line of progress on standard error, if that is a terminal, and wipe it at the end."""
        try:
            with progress_to(self._show_status):
                yield
        finally:
            self._show_status("")

    def print_line(self, text: str) -> None:
        """Print to standard output while progress is being shown."""
        self._show_status("")
        self.stdout.write(text)

    def _show_status(self, text: str) -> None:
        if self.stderr.isatty():
            # A line that wrapped could not be wiped.
            self.stderr.write(_CLEAR_LINE + text[: shutil.get_terminal_size().columns - 1], str, ending="")
            self.stderr.flush()


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Make an argparse `type` that takes a whole number in this range."""

    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return read


def readable_text(text: str) -> str:
    """An argparse `type` that refuses bytes which are not text, since no database would store them."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("it is not text in UTF-8") from None
    return text


def open_input(file: str) -> BinaryIO:
    try:
        return sys.stdin.buffer if file == "-" else Path(file).open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
