"""Spreadsheets, out and in. The admin and the command line share one reader, `reading.read_sheet`."""
