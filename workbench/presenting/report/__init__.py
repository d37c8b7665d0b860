"""Make the proof review, which is one page about a fresh verification."""
