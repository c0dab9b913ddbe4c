"""Pictures, drawn with Pillow. They hold no words, so one serves every language."""
