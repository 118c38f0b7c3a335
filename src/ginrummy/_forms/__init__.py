"""Layer 3: what is made from the declarations of options: a docstring, and a JSON Schema."""
