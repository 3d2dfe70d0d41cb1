"""What a portal's owner chooses about its look, apart from any number on it."""

from typing import NamedTuple


class Identity(NamedTuple):
    name: str
    # The public address, with a final slash; empty if it is not known.
    url: str = ""
    logo: str = "assets/logo.svg"
    colour: str = ""
    dark_colour: str = ""
    citation: str = ""
    # Title and address of the owner's own prose pages, for the menu.
    own_pages: tuple[tuple[str, str], ...] = ()
    # The options with which a printed command gives the site's numbers.
    flags: str = ""
    stylesheets: tuple[str, ...] = ()
