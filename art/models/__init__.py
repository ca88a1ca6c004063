"""One module for each kind in the catalog: PAINT, UNLIT, and a pose function named after each clip."""
