"""Forecasts: the same encounter fought many times through the real rules."""

FIGHTS = 2_000
# A fight that lasts this long is a draw.
TURNS = 50

MAX_FIGHTS = 1_000_000
MAX_TURNS = 1_000
MAX_JOBS = 60
# "How many?" is answered for this many counts at most.
MAX_COUNTS = 12
