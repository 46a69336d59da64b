"""Release a sheet, and grade what comes back. Nothing here knows what a sheet is about."""
