"""For the owner of the book: listing the values of the Warheim core, and keeping corrections to them."""
