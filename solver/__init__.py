"""Fast answers from theory. Takes plain data and imports nothing else of grundy's."""
