"""The build's check of its own output: links, and the limits of the usual host."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from urllib.parse import unquote

# GitHub Pages refuses a larger site, and git a larger file.
MAX_SITE_BYTES = 10**9
MAX_FILE_BYTES = 100 * 10**6
_SHOWN = 10
# Users' text cannot match, as its quotes are escaped. A link with a colon leads to another host.
_LINKS = re.compile(rb'href="([^"#?:]+)["#?]').findall, re.compile(rb'src="([^"#?:]+)["#?]').findall


def problems_of(folder: Path, files: Iterable[str]) -> list[str]:
    sizes = {name: (folder / name).stat().st_size for name in files}
    problems = [
        f"{name} is {size / 1e6:,.0f} MB, and git hosts refuse a file over {MAX_FILE_BYTES / 1e6:.0f} MB."
        for name, size in sizes.items()
        if size > MAX_FILE_BYTES
    ]
    if (total := sum(sizes.values())) > MAX_SITE_BYTES:
        problems.append(
            f"The site is {total / 1e6:,.0f} MB, and GitHub Pages takes {MAX_SITE_BYTES / 1e6:,.0f} MB."
        )

    @cache
    def exists(base: str, link: bytes) -> bool:
        target = posixpath.normpath(posixpath.join(base, unquote(link)))
        return target in sizes or posixpath.normpath(f"{target}/index.html") in sizes

    broken = []
    for name in sizes:
        if name.endswith(".html") and name != "404.html":
            page, base = (folder / name).read_bytes(), posixpath.dirname(name)
            to_root = b"../" * name.count("/")
            for link in sorted({link for find in _LINKS for link in find(page)}):
                # Most links climb to the root first, and so are the same question on every page.
                found = exists("", link[len(to_root) :]) if link.startswith(to_root) else exists(base, link)
                if not found and not link.startswith(b"/"):
                    broken.append(f"{name} links to {link.decode()}, which is not in the site.")
    more = [f"... and {len(broken) - _SHOWN:,} more broken links."] * (len(broken) > _SHOWN)
    return problems + broken[:_SHOWN] + more
