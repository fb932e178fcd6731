"""A forecast in words: the answer, the table of figures, and one kit's story."""
