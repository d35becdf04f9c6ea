"""The scales at which a drawn tree changes. At 1, a card's title is 12 pixels high."""

LARGEST = 4.0
LARGEST_FIT = 1.3  # a small tree is not blown up beyond this
SIDE_BY_SIDE = 1.1  # of compared trees, whose smallest text is then 11 pixels high
LEGIBLE = 0.87  # an overview folds enough to be this large
SMALLEST_OVERVIEW = 0.76  # or this large, where it would otherwise show very little
SMALLEST_WHOLE = 0.7  # a tree that fits whole at this scale is not folded at all
SMALLEST_WITH_DETAILS = 0.5  # edge labels and row counts
SMALLEST_WITH_TITLES = 0.38
DISTANT = 0.24  # below this, nodes are blocks of colour
LEGIBLE_OUTLINE = 1.0  # an outline opens no smaller
SMALLEST_OUTLINE = 0.6

MARGIN = 4.0  # in pixels, around a scene that is fitted to the view
STRIP = 14  # the width of an outline's minimap, which runs down its side
