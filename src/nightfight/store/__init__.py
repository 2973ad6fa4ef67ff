"""Tables in SQLite, and the stored format."""
