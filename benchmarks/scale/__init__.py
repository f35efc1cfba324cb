"""Every command, the export, erasure and every admin page, on large sites."""
