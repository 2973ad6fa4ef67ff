"""What one viewer may see of a state or an event, as the public JSON."""
