"""The rules, exhaustive search and enumeration. Knows no theory and imports nothing else of grundy's."""
