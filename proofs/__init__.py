"""Z3 checks the theory. Of grundy's other code, this package imports only the solver's step functions."""
