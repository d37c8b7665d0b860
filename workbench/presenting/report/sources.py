"""Cite the published works that the reviewed arguments come from."""

BOUTON = "C. L. Bouton, “Nim, a game with a complete mathematical theory”, Annals of Mathematics 3 (1901)"
GUY_SMITH = (
    "R. K. Guy and C. A. B. Smith, “The G-values of various games”, Proceedings of the Cambridge "
    "Philosophical Society 52 (1956)"
)
WINNING_WAYS = "E. R. Berlekamp, J. H. Conway and R. K. Guy, Winning Ways for Your Mathematical Plays (1982)"
