"""Layer 2: melds, the solver and lay-offs. They depend only on `ace` and the cards' values."""
