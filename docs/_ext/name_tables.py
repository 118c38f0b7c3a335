"""Opens each page of the reference with a table of its names."""

import re

from docutils import nodes
from sphinx import addnodes


def summary(entry):
    """Return the first sentence of an entry's description."""
    paragraph = next(entry[-1].findall(nodes.paragraph), nodes.paragraph())
    return re.split(r"(?<=\.)\s", " ".join(paragraph.astext().split()))[0]


def link(signature):
    name = nodes.literal(text=signature["fullname"], classes=["xref"])
    return nodes.reference("", "", name, refid=signature["ids"][0])


def row(entry):
    names = nodes.paragraph()
    for number, signature in enumerate(s for s in entry[:-1] if s["ids"]):
        names += [nodes.Text(", " if number else ""), link(signature)]
    return nodes.row(
        "", nodes.entry("", names), nodes.entry("", nodes.paragraph(text=summary(entry)))
    )


def add_table(app, doctree):
    entries = [e for e in doctree.findall(addnodes.desc) if isinstance(e.parent, nodes.section)]
    if not app.env.docname.startswith("api/") or not entries:
        return
    columns = [nodes.colspec(colwidth=width) for width in (1, 2)]
    group = nodes.tgroup("", *columns, nodes.tbody("", *map(row, entries)), cols=2)
    page = doctree.next_node(nodes.section)
    # It goes after the page's opening words, and before its first entry or section.
    first = page.first_child_matching_class((addnodes.desc, nodes.section))
    page.insert(first, nodes.table("", group, classes=["names", "colwidths-given"]))


def setup(app):
    app.connect("doctree-read", add_table)
    return {"parallel_read_safe": True}
