"""Someone who is in a circle has probably come for the Daily Deal, so its tile comes first."""

from circles import membership
from daily import tile

tile.EXPECTED.add(membership.of)
