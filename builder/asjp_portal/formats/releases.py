"""Published releases, pinned by checksum, downloaded once and cached."""

from pathlib import Path
from typing import NamedTuple

from asjp_portal import __version__
from asjp_portal.runtime import progress, resources
from asjp_portal.runtime.errors import UserError

HOST = "https://zenodo.org"
# After a broken connection or a wrong checksum.
RETRIES = 4
# Zenodo limits requests by the minute. A busy server that names no time gets 0, 10, 20, 40 and 80 seconds.
_BUSY = (429, 500, 502, 503, 504)
_RETRIES_WHEN_BUSY, _BACKOFF_FACTOR, _LONGEST_WAIT = 5, 5, 120
_TIMEOUT = 30


class Release(NamedTuple):
    record: int
    file: str
    checksum: str


RELEASES = {
    "asjp": Release(
        16736409,
        "lexibank/asjp-v21.zip",
        "sha256:4704ea0cb5ecfb31b6fcf052ef9c18c74e813bccf1b4461072dd40b029b88f90",
    ),
    "asjp-v20": Release(7079637, "lexibank/asjp-v20.zip", "md5:570ffbb48bf11b0bf3a4377cfd54376b"),
}
WALS = Release(13950591, "cldf-datasets/wals-v2020.4.zip", "md5:a855fce200080d18fd27bc5d571b0f56")


GLOTTOLOG_VERSION = "5.1"
GLOTTOLOG_URL = f"https://raw.githubusercontent.com/glottolog/glottolog-cldf/v{GLOTTOLOG_VERSION}/cldf"
GLOTTOLOG_FILES = {
    "cldf-metadata.json": "sha256:e4caba13ffe6a0a31ed7712b67276a77ad26164ad7064035b1f4a7ea0704d531",
    "languages.csv": "sha256:b5cb2e35d74d97d590469d3a219e16dd93629adf1e247c25a3da27327758c5e7",
    "classification.nex": "sha256:d88ef707b96549b310ade1b81c7e5268797773d9c516780ec8b0a3b20128e251",
}


def fetch(name: str) -> Path:
    release = WALS if name == "wals" else RELEASES[name]
    url = f"{HOST}/records/{release.record}/files/{release.file}"
    remedy = f"Download the zip yourself, and pass its path in place of {name}."
    return _fetch(url, resources.cache_folder(), release.checksum, remedy)


def fetch_glottolog() -> Path:
    """Returns the folder of its files."""
    folder = resources.cache_folder() / f"glottolog-{GLOTTOLOG_VERSION}"
    remedy = (
        f"Download the zip of glottolog-cldf yourself, and pass its path in place of {GLOTTOLOG_VERSION}."
    )
    for file, checksum in GLOTTOLOG_FILES.items():
        _fetch(f"{GLOTTOLOG_URL}/{file}", folder, checksum, remedy)
    return folder


def _fetch(url: str, folder: Path, checksum: str, remedy: str) -> Path:
    import pooch

    file = url.rpartition("/")[2]
    store = pooch.create(
        path=folder, base_url="", registry={file: checksum}, urls={file: url}, retry_if_failed=RETRIES
    )
    try:
        with progress.step(f"Fetching {file}"):
            return Path(store.fetch(file, downloader=_download))
    except (OSError, ValueError) as error:
        raise UserError(f"Could not get {url}: {error}\n{remedy}") from None


def _download(url: str, target: str, _store: object) -> None:
    """In place of pooch's downloader, which cannot wait as long as a server asks."""
    import requests
    from requests.adapters import HTTPAdapter
    from urllib3 import Retry

    patience = Retry(
        total=_RETRIES_WHEN_BUSY,
        connect=0,
        read=0,
        other=0,
        status_forcelist=_BUSY,
        backoff_factor=_BACKOFF_FACTOR,
        retry_after_max=_LONGEST_WAIT,
        raise_on_status=False,
    )
    with requests.Session() as session:
        session.mount(url, HTTPAdapter(max_retries=patience))
        session.headers["User-Agent"] = f"asjp-portal/{__version__}"
        with session.get(url, stream=True, timeout=_TIMEOUT) as response, Path(target).open("wb") as file:
            if not response.ok:
                # Not requests' own error, on which pooch would start all over.
                raise OSError(f"the server answered {response.status_code} {response.reason}")
            file.writelines(response.iter_content(1 << 16))
