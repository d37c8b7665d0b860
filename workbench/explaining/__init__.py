"""Why a position's answer is what it is: as text, as a picture and as a page."""
