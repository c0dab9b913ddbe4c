"""From state to what members see, and getting it to them."""
