"""Any source to an lxml tree: sources, decoding, limits and repair."""
