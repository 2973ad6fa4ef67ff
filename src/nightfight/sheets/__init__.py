"""Character sheets: reading those that people keep, and printing our own."""
