"""Runs a Vampire: The Masquerade fight, from initiative to torpor."""
