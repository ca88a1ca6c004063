"""One module for each kind in the catalog: PAINT, UNLIT, perhaps GLOW, and a pose function named after each clip."""
