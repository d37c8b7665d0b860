"""Untrusted: guess a game's rule from a table that search makes. Only a proof makes a guess count."""
