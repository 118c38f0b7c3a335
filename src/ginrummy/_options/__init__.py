"""Layer 3: what the rule sets of both games share. `options` has their base class.

`declarations` declares an option, `field_types` checks the value of a subclass's own field,
`defaults` finds a class's defaults, and `class_checks` refuses a class that can't do what it says.
"""
