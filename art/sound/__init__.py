"""Synthesises the sounds and music of the sample games."""
