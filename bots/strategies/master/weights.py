"""Master's numbers. They are tuned together: after a change, measure it against Normal, Sharp and the tricks."""

# Reading hands.
HEARSAY = 0.8  # a card claimed in a pile really went to whoever took it
SPENT = 0.152  # what is left of the chance of holding an unseen card, after a turn at its rank
UNSEEN = 4.94  # players keep the ranks that are coming up, so they hold more of them than chance would give
NEEDLESS_LIE = 0.016  # bluffs with one card while holding a true one
PADS = 0.055  # the odds that a player not yet caught at it slips a false card into a play
PADS_LEARNT = 0.5  # what each play turned over adds to those odds
WHOLE_SET = 0.091  # cards of a rank go into the pile together, and so they come out together

# The log odds that a lie is called.
CALLED_1 = -3.05  # by the number of cards put down
CALLED_2 = -1.1
CALLED_3 = 3.04
CALLED_4 = 5.23
HELD = 1.19  # for each card of the rank that one opponent is thought to hold
PROOF = 1.38  # if that opponent holds too many for the claim to be true
BACKED = 1.83  # off, for each true card in the play
JUMPY_1 = 1.33  # times the share of single cards that the table calls wrongly
JUMPY_2 = 17.97  # the same, for plays of several
LATE = 3.05  # divided by the cards left: a short hand is watched
USUAL_WRONG_CALLS = 0.049  # the share expected of a table before it has shown its habits
TRUST = 1.19  # how many plays that expectation is worth

# The race. An opponent needs about FINISH + FINISH_A_CARD * sqrt(cards) turns.
FINISH = 7.24
FINISH_A_CARD = 2.54
SPREAD = 3.34  # how far off that can be
RESTART = 9.63  # turns that it takes to get out after being caught
RESTART_WORTH = 0.86
HURRY = 0.074  # what a turn costs, even far ahead
LATER_LIE = 1.78  # the weight of a lie planned for later, against one told now
SECOND_PAD = 0.84  # the cost of each false card that no turn has room for

# Taking the pile.
CAUGHT = 0.45  # what is left of a plan that counts on the pile being as claimed
MISTAKEN = 0.84  # the same, after a wrong call
UNSEEN_PLAY = 0.012  # and the cost of each play in it that may be false
SETBACK = 1.78  # cards that being caught is worth, on top of the pile
OTHERS_CALL = 0.42  # someone else catches a lie that Master lets go
CLEARS_PILE = 0.007  # the gain from a right call besides the liar's setback
