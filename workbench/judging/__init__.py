"""Build a program, run it on inputs, and hold its output to the right answers: in an audit, or on a test set."""
