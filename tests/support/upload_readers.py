"""Readers that tests run in the child process of `collection.catalog.uploads`."""

import os
import sys
import time


def spin():
    while True:
        pass


def describe(*files):
    return os.nice(0), [file.read() for file in files]


def announce_and_wait():
    print("waiting", file=sys.stderr, flush=True)
    time.sleep(120)
