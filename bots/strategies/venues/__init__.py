"""The characters as they play at the ten venues: bold, slow to call, and each with a tell."""
