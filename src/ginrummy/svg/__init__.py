"""Pictures of cards, hands, tables, showdowns and score pads.

Each function returns the text of one SVG element, to save as a file or to put inline in a page.
It is ASCII, needs no other file, has no ids or style sheets that could clash with the page's,
carries a text alternative, and is readable on light and dark backgrounds.
Jupyter displays it.
"""

from ginrummy.svg._pad import score_pad
from ginrummy.svg._scenes import card, cards, hand, showdown, table

__all__ = ["card", "cards", "hand", "score_pad", "showdown", "table"]
