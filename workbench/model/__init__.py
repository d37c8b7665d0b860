"""The plain values that the other folders pass to each other: a game's parts, answers, deadlines and errors."""
