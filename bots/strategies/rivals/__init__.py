"""The five characters as rivals in Cheat. Each plays soundly but for one habit."""
