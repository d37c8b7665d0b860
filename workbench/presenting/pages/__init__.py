"""Draw diagrams and fill the templates of pictures and pages."""
