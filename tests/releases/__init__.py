"""What each release leaves for the later ones to honour, in a folder named for it.

site.sqlite3.gz  a small site with something of every kind in it
site.backup      its backup
answers.json     a player's token, and what the API told that player
openapi.json     the API's document

`python -m tests.releases` writes the folder of the version in pyproject.toml. Once released, it is never touched.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(document.parent for document in FOLDER.glob("*/openapi.json"))
