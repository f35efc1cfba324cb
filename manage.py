#!/usr/bin/env python
from morigard_site.cli import main

if __name__ == "__main__":
    main()
