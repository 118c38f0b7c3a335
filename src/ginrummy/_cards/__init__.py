"""Layer 1: cards, their spellings and decks."""
