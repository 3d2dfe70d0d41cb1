"""Published releases, pinned by checksum, downloaded once and cached."""

from pathlib import Path
from typing import NamedTuple

from builder import progress, resources
from builder.errors import UserError

HOST = "https://zenodo.org"
# Zenodo throttles CI machines.
RETRIES = 4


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


def fetch(name: str) -> Path:
    import pooch

    release = WALS if name == "wals" else RELEASES[name]
    url = f"{HOST}/records/{release.record}/files/{release.file}"
    file = Path(release.file).name
    store = pooch.create(
        path=resources.cache_folder(),
        base_url="",
        registry={file: release.checksum},
        urls={file: url},
        retry_if_failed=RETRIES,
    )
    try:
        with progress.step(f"Fetching {file}"):
            return Path(store.fetch(file))
    except (OSError, ValueError) as error:
        raise UserError(
            f"Could not get {url}: {error}\nDownload the zip yourself, and pass its path in place of {name}."
        ) from None
