"""The site's pages. Only this package knows HTML."""
