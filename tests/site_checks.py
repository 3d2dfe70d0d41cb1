"""Looking into a built site."""

import hashlib
import html
import posixpath
import re


def files_of(site):
    return {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}


def page_text(site, url):
    source = (site / url / "index.html").read_text("utf-8")
    return " ".join(html.unescape(re.sub(r"(?s)<script.*?</script>|<[^>]*>", " ", source)).split())


def broken_links(site):
    files = files_of(site)
    broken = []
    for name, path in files.items():
        if not name.endswith(".html") or name == "404.html":
            continue
        for link in set(re.findall(r' (?:href|src)="([^"#?]+)', path.read_text("utf-8"))):
            target = posixpath.normpath(
                posixpath.join(posixpath.dirname(name), link, "index.html" * link.endswith("/"))
            )
            if not link.startswith("https://") and target not in files:
                broken.append((name, link))
    return broken


def contents_of(site):
    return {name: hashlib.sha256(path.read_bytes()).digest() for name, path in files_of(site).items()}
