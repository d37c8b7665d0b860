"""Turn a file, a class, a name or a code into the parts of a game, with a user's code under guard."""
