"""Read a judge's input, and make inputs: list the small ones, draw large ones, and shrink one that fails.

Each kind of input has a module. A game's `read` calls for kinds through a Reader, which parses them. Run against an
InventingReader, the same `read` makes inputs instead.
"""
