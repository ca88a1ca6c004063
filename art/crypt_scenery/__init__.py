"""Crypt's textures, props, weapons and title."""
