"""This package is trusted: it is the only code that can call a statement about a user's game proved."""
