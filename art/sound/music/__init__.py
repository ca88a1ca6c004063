"""The music: each piece's `compose` returns one stereo loop at any level."""
