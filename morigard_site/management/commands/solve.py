import json
from typing import Any

from django.core.management import CommandError, CommandParser

from matches.solver.positions import PositionError, read_positions
from matches.solver.search.values import value_grid

from ..base import SiteCommand, open_input


class Command(SiteCommand):
    help = "Print the exact value of every legal move in each position of a file. Needs no server and no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one {board, hands, turn} a line; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with open_input(file) as source:
                positions = read_positions(source)
        except PositionError as error:
            raise CommandError(f"{file}, {error}") from None
        for position in positions:
            self.stdout.write(json.dumps({"values": value_grid(position)}, separators=(",", ":")))
