"""The table in a browser, and its JSON API."""
