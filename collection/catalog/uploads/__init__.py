"""Reads uploads in a child process, since a file of a few kilobytes can take a parser any amount of memory and time.

`reading` has what the admin and the command line call. `process` starts the child, and `child` is its program.
"""

MAX_FILE_BYTES = 5 * 1024 * 1024
