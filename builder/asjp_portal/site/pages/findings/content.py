"""What the templates get for one question."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from asjp_portal.findings.checks import Check
from asjp_portal.site.figures.plots import Figure


class Content(NamedTuple):
    # The numbers and names in the lead sentence.
    facts: Mapping[Any, Any] = {}
    checks: Sequence[Check] = ()
    figures: Mapping[str, Figure] = {}
    # Anything else that the page's template needs.
    context: Mapping[str, Any] = {}


class Card(NamedTuple):
    """A question in brief. Its sentences are the macros of templates/findings/answers/SLUG.html."""

    slug: str
    # None if the data cannot answer the question.
    content: Content | None
    missing: str = ""
