"""Sphinx's settings. The build needs no network."""

import sys
from pathlib import Path

import ginrummy

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "ginrummy"
author = "The ginrummy contributors"
copyright = f"2026, {author}"
release = ginrummy.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx.ext.viewcode",
    "sphinx_copybutton",
    "name_tables",
    "census_plot",
    "references",
]
exclude_patterns = ["_build"]
nitpicky = True

myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 80
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"ginrummy {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
copybutton_exclude = ".linenos, .gp, .go"
