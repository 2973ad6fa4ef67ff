"""The `nightfight` command. It alone opens users' files and wires the rest together."""
