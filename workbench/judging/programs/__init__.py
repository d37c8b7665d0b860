"""Build a program, and run it under limits."""
