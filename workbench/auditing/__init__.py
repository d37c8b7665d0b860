"""Hold someone else's program to the right answers, and shrink whatever breaks it."""
