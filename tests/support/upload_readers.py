"""Readers that tests run in the child process of `collection.catalog.uploads`."""

import os
import time
from pathlib import Path


def spin():
    while True:
        pass


def describe(*files):
    return os.nice(0), [file.read() for file in files]


def hoard():
    return len(bytearray(2**30))


def announce_and_wait(pipe):
    with Path(pipe).open("w") as listener:
        print("waiting", file=listener, flush=True)
        time.sleep(60)
        print("still running", file=listener)
