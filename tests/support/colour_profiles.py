"""ICC colour profiles that are simple enough for a test to know what each colour means."""

import struct
from itertools import product

from PIL import Image, ImageCms

_D50 = (0.9642, 1.0, 0.8249)
_LINEAR = b"curv" + bytes(8)

# What the print profile's inks look like in sRGB, alone and on white paper. Like real inks, none is pure.
INKS = {"cyan": (41, 120, 225), "magenta": (225, 20, 130), "yellow": (250, 235, 68), "black": (35, 30, 30)}


def linear_grey():
    """Levels stand for amounts of light, so 55 is the sRGB grey 128."""
    return _profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": _LINEAR})


def wide_gamut():
    """The primaries of Rec. 2020, with levels that stand for amounts of light."""
    primaries = {b"r": (0.6734, 0.2790, -0.0019), b"g": (0.1656, 0.6753, 0.0300), b"b": (0.1251, 0.0456, 0.7969)}
    tags = {channel + b"XYZ": _xyz(colour) for channel, colour in primaries.items()}
    return _profile(b"mntr", b"RGB ", b"XYZ ", tags | {channel + b"TRC": _LINEAR for channel in primaries})


def press():
    """A table with a colour for each mixture of the full inks."""
    mixtures = Image.new("RGB", (16, 1))
    for place, printed in enumerate(product((False, True), repeat=4)):
        colour = (255, 255, 255)
        for ink in (ink for ink, used in zip(INKS.values(), printed, strict=True) if used):
            colour = tuple(level * let_through // 255 for level, let_through in zip(colour, ink, strict=True))
        mixtures.putpixel((place, 0), colour)
    lab = ImageCms.profileToProfile(
        mixtures, ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"), outputMode="LAB"
    )
    table = Image.merge("RGB", [Image.frombytes("L", band.size, band.tobytes()) for band in lab.split()]).tobytes()
    unchanged = bytes(range(256))
    lut = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    return _profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": lut + 4 * unchanged + table + 3 * unchanged})


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def _xyz(colour):
    return b"XYZ " + bytes(4) + _fixed(*colour)


def _profile(device, space, connection, tags):
    tags = {b"wtpt": _xyz(_D50), **tags}
    start, index, data = 128 + 4 + 12 * len(tags), b"", b""
    for name, content in tags.items():
        index += struct.pack(">4sII", name, start + len(data), len(content))
        data += content
    header = struct.pack(">I4xI4s4s4s12x4s28x", start + len(data), 0x02100000, device, space, connection, b"acsp")
    return (header + _fixed(*_D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + index + data
