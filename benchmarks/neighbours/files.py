"""Small files that are costly to read."""

import struct
import zlib
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


@cache
def worst_files() -> dict[str, bytes]:
    cards = _row("code", "top", "lore_en") + _row("zombie", "4", "x")
    shared_cells = "<row>" + '<c t="s"><v>0</v></c>' * 200 + "</row>"
    return {
        "zombie.png": _thin_picture(millions=25),
        "last_row_only.xlsx": _workbook('<row r="1048576"/>', sheets=4),
        "many_styles.xlsx": _workbook(cards, styles=200_000),
        "one_long_string.xlsx": _workbook(cards + shared_cells, shared="a" * 4_000_000),
    }


def _row(*cells: str) -> str:
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def _workbook(rows: str, sheets: int = 1, styles: int = 0, shared: str = "") -> bytes:
    names = "".join(f'<sheet name="s{number}" sheetId="{number + 1}" r:id="r1"/>' for number in range(sheets))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>',
        "_rels/.rels": _relationship("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relationship("worksheet", "worksheets/sheet1.xml"),
        "xl/sharedStrings.xml": f"<sst {_MAIN}><si><t>{shared}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>",
    }
    if styles:
        parts["xl/styles.xml"] = f"<styleSheet {_MAIN}><cellXfs>{'<xf/>' * styles}</cellXfs></styleSheet>"
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def _relationship(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="r1" Type="{_RELATIONS}/{kind}" Target="{target}"/></Relationships>'
    )


def _thin_picture(millions: int) -> bytes:
    """A PNG one pixel wide. Pillow would need hundreds of megabytes to write it."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    packer, million_rows = zlib.compressobj(1), bytes(5 * 10**6)  # a row is its filter and one RGBA pixel
    pixels = b"".join(packer.compress(million_rows) for _ in range(millions)) + packer.flush()
    header = struct.pack(">IIBBBBB", 1, millions * 10**6, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
