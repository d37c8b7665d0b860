"""The proof review: one page, made from a fresh verification."""
