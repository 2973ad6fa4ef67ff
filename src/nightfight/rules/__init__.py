"""The game itself: no clock, file, player or global randomness. `engine.apply` is the way in."""
