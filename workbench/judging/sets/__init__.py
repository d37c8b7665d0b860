"""A setter's test set: choosing it, checking it, and running programs on it."""
