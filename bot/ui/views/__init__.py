"""Pure functions from state to screens. None of them talks to Discord."""
