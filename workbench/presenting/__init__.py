"""Show what was established, as text, as pictures and as pages."""
