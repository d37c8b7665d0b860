"""Claims, the evidence for them, and the running of that evidence."""
