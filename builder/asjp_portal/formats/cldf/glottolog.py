"""Reader for Glottolog's own CLDF release: its table of languoids, and its trees."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from asjp_portal.formats import releases
from asjp_portal.formats.cldf.dataset import open_dataset
from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.glottolog import Glottolog, Languoid
from asjp_portal.wordlists.model import Provenance

_COLUMNS = ("id", "name", "level", "iso639P3code", "parentLanguageGlottocode")
_TREES = "classification.nex"
_WANTED = "--glottolog takes 5.1, or the zip or folder of a release of glottolog-cldf."


def load_glottolog(source: str) -> Glottolog:
    """`source` is a path, or the number of the pinned release."""
    path = releases.fetch_glottolog() if source == releases.GLOTTOLOG_VERSION else Path(source)
    if not path.exists():
        raise UserError(f"{source}: no such file or folder. {_WANTED}")
    with progress.step(f"Reading {path.name or path}"), open_dataset(path) as dataset:
        if not (dataset.folder / _TREES).is_file():
            raise UserError(f"{path}: has no {_TREES}. {_WANTED}")
        table = dataset.table("LanguageTable", _COLUMNS)
        parents = dict(_links((dataset.folder / _TREES).read_bytes().decode(errors="replace")))
    languoids = {
        code: Languoid(name, level, iso, language if level == "dialect" else parents.get(code, ""))
        for code, name, level, iso, language in table[list(_COLUMNS)].to_numpy().tolist()
    }
    _require_a_tree(languoids, path)
    citation, licence = (
        str(dataset.metadata.get(key) or "") for key in ("dc:bibliographicCitation", "dc:license")
    )
    edition = re.search(r"Glottolog \d+(\.\d+)*", citation)
    provenance = Provenance("glottolog", edition[0] if edition else "Glottolog", citation, licence)
    return Glottolog(provenance, hashlib.sha256(repr(languoids).encode()).hexdigest(), languoids)


def _links(nexus: str) -> Iterator[tuple[str, str]]:
    """Each Glottocode with its parent. Newick names a group after its members, so it is read backwards."""
    for tree in re.findall(r"\(.*\)\w+", nexus):
        above: list[str] = []
        latest = ""
        for token in reversed(re.findall(r"[()]|\w{4}\d{4}", tree)):
            if token == ")":
                above.append(latest)
            elif token == "(":
                del above[-1:]
            else:
                latest = token
                if above:
                    yield token, above[-1]


def _require_a_tree(languoids: dict[str, Languoid], path: Path) -> None:
    rooted = {""}
    for code in languoids:
        way: list[str] = []
        while code not in rooted:
            is_loose = code not in languoids or (
                languoids[code].level == "dialect" and not languoids[code].parent
            )
            if is_loose or code in way:
                raise UserError(f"{path}: its table and its trees do not agree on {code}. Download it again.")
            way.append(code)
            code = languoids[code].parent
        rooted.update(way)
