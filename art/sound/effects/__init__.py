"""The sound effects: each function returns one mono sound at any level."""
