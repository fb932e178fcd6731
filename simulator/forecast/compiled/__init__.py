"""The inner loops, compiled by numba. Each mirrors a readable form that tests hold it to."""
