"""Finds the admin's pages by following its links, and keeps one page of each kind."""

import html
import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urljoin, urlsplit

_LINK = re.compile(r'<a\s[^>]*href="([^"#]+)')
_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<=/)(\d+(?=/)|[^/]+(?=/(change|history|delete)/))")
_POSITION = re.compile(r"\b(p|ledger|payments|matches)=\d+")
SEARCHED = "ada"


class Pages:
    """Iterating gives each page's kind and address. Pass each page's text to `follow` to have its links given too."""

    def __init__(self, *starts: str) -> None:
        self._found = [(kind_of(address), address) for address in starts]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._found)

    def follow(self, address: str, text: str) -> None:
        links = [html.unescape(link) for link in _LINK.findall(text)]
        if 'id="changelist-search"' in text:
            links.append(f"?q={SEARCHED}")
        for link in (urljoin(address, link) for link in links):
            # Filters, orders and pages are tried one at a time, or their combinations would never end.
            query = urlsplit(link).query
            single = (
                len(parse_qsl(query, keep_blank_values=True)) <= 1
                and "." not in query
                and "_changelist_filters" not in query
            )
            if link.startswith("/admin/") and single and kind_of(link) not in dict(self._found):
                self._found.append((kind_of(link), link))


def kind_of(address: str) -> str:
    return _POSITION.sub(r"\1=N", _ID.sub("ID", address)).removesuffix("?")
