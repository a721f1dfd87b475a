"""Master, the strongest player of Cheat. It plans its way to a true last play, and weighs each move by that plan."""
