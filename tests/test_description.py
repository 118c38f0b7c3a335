import re
from importlib.metadata import metadata


def test_the_description_for_pypi_is_the_readme_with_no_link_or_picture():
    description = metadata("ginrummy").json["description"]
    assert "Tutorial (`docs/tutorial.md`)" in description
    assert re.findall(r"!\[|\]\(", description) == []
