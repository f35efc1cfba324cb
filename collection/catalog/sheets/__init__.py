"""Spreadsheets, out and in. The one reader, `reading.read_sheet`, runs in the child process of `uploads`."""
