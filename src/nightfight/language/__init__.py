"""The table language: text to commands. Each verb's syntax, role and help are declared once."""
