"""The path for large inputs: the same loops and step functions, compiled by Numba. Slow to import."""
