"""Look for the smallest input on which a program is wrong, and say what a pass has covered."""
