"""The game itself. Nothing here has I/O, a clock or hidden randomness."""
