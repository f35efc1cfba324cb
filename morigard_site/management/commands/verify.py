import json
from typing import Any

from django.core.management import CommandError, CommandParser

from boosters.verify import verify_booster
from collection.draws.proofs import ProofError, expect_draw_input, part
from matches.verify import verify_match

from ..base import SiteCommand, open_input

MAX_FILE_BYTES = 1024 * 1024
VERIFIERS = {"booster": verify_booster, "match": verify_match}


class Command(SiteCommand):
    help = "Recompute the draw of a saved booster or finished match. Needs no server and no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the API's answer, saved as JSON; - for standard input")
        parser.add_argument("--commitment", help="the next_commitment that you noted before the draw")
        parser.add_argument("--nonce", help="the nonce that you sent; write --nonce=-x if it starts with a dash")

    def handle(self, *args: Any, file: str, commitment: str | None, nonce: str | None, **options: Any) -> None:
        saved = _read(file)
        if not isinstance(saved, dict) or saved.get("proof") is None:
            raise CommandError(f"{file} holds no proof. Save a booster once opened, or a match once finished.")
        try:
            kind = part(saved["proof"], "kind", str)
            if kind not in VERIFIERS:
                raise ProofError(f"{kind!r} is not a kind of draw")
            expect_draw_input(VERIFIERS[kind](saved), commitment, nonce)
        except ProofError as error:
            raise CommandError(f"Not verified: {' '.join(str(error).split())}.") from None
        self.stdout.write(f"Verified: the {kind} is what its proof gives.")
        if commitment is None or nonce is None:
            self.stdout.write("Give both --commitment and --nonce to show that the server could not choose it.")


def _read(file: str) -> object:
    with open_input(file) as source:
        content = source.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise CommandError(f"{file} is over the limit of 1 MB, so it is not a saved booster or match.")
    try:
        return json.loads(content)  # given bytes, it also reads a BOM and the UTF-16 that PowerShell writes
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not JSON: {error}.") from None
