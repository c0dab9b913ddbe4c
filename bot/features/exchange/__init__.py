"""Moving UnbelievaBoat's cash into chips, and back."""
