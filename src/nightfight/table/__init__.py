"""Running a line for a player: permission, rules, store and undo."""
