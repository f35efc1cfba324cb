"""A script: `draw_svg.py FILE SIZE` writes a square PNG to standard output.

resvg holds the GIL while it draws, for up to a quarter of a second, so the web process runs it as a child.
"""

import sys

import resvg_py

if __name__ == "__main__":
    path, size = sys.argv[1], int(sys.argv[2])
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg_path=path, width=size, height=size, skip_system_fonts=True))
