"""The hot path of the search: guess the hidden cards, play the hand out, count the showdown.

It runs as plain Python, and `jit` hands the same functions to Numba. So they keep to what
both run alike: integers under 63 bits, floats, and objects whose fields are numbers or lists of a
fixed length. A card is its index, and a set of cards is a mask. Caches serve plain Python
alone: Numba is given the functions under them.
"""
