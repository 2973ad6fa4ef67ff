"""The IRC bot: one table to a channel."""
