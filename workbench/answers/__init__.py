"""Answer a position by search, by a solver, by a proved rule or a table, or by an oracle, and say by which."""
