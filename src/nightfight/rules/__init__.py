"""The game itself: no clock, file, player or global randomness. `engine.play` is the way in."""
