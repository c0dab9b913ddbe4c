"""What each move is worth, worked out from only what a player can see."""
