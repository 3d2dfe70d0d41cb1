"""Results kept between builds: found by the content of all that made them, and checked on reading.

diskcache has no such check, and cannot give a result back with references to the live classification.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TypeVar, cast

from asjp_portal.runtime import resources
from asjp_portal.runtime.files import replacing

T = TypeVar("T")

# Room for two builds of the whole database. What was used longest ago goes first.
MAX_BYTES = 3 * 10**9
_LIBRARIES = ("numpy", "numba", "pandas", "jinja2", "plotly", "geopandas", "shapely", "isal")


class Cache:
    def __init__(self, key: str) -> None:
        self._key = key

    @property
    def _folder(self) -> Path:
        return resources.cache_folder() / "results"

    @classmethod
    @cache
    def of_this_code(cls) -> "Cache":
        """Read once, since a running server keeps its code when the files change."""
        versions = sys.version, *map(metadata.version, _LIBRARIES)
        return cls("").given(versions, content_of(resources.PACKAGE, "*.py"), content_of(resources.DATA))

    def given(self, *inputs: object) -> "Cache":
        """For results that also depend on these inputs, whose repr must show all of their content."""
        return Cache(hashlib.sha256(repr((self._key, inputs)).encode(errors="surrogatepass")).hexdigest())

    def remember(self, name: str, compute: Callable[[], T], shared: Sequence[object] = ()) -> T:
        """A result that refers to one of the `shared` objects comes back with that object, not a copy."""
        found = self.load(name, shared)
        if found is None:
            found = compute()
            self.store(name, found, shared)
        return cast(T, found)

    def load(self, name: str, shared: Sequence[object] = ()) -> object:
        """None if it is absent or damaged."""
        path = self._path(name)
        with suppress(OSError), path.open("rb") as file:
            expected = file.read(hashlib.sha256().digest_size)
            if hashlib.file_digest(file, lambda: hashlib.sha256(path.name.encode())).digest() == expected:
                file.seek(len(expected))
                os.utime(path)

                class Unpickler(pickle.Unpickler):
                    def persistent_load(self, place: int) -> object:
                        return shared[place]

                return Unpickler(file).load()
        return None

    def store(self, name: str, value: object, shared: Sequence[object] = ()) -> None:
        """A cache that is full or read-only only costs time."""
        path, places = self._path(name), {id(each): place for place, each in enumerate(shared)}

        class Pickler(pickle.Pickler):
            def persistent_id(self, each: object) -> int | None:
                return places.get(id(each))

        with suppress(OSError):
            # The results hold the user's words.
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._folder.chmod(0o700)
            with replacing(path) as file:
                writer = _Hashing(file.write, path.name)
                file.seek(writer.hash.digest_size)
                (Pickler if shared else pickle.Pickler)(writer, pickle.HIGHEST_PROTOCOL).dump(value)
                file.seek(0)
                file.write(writer.hash.digest())
            self._evict()

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}-{self._key}"

    def _evict(self) -> None:
        total = 0
        for status, path in sorted(
            ((path.stat(), path) for path in self._folder.iterdir()), key=lambda each: -each[0].st_mtime
        ):
            total += status.st_size
            if total > MAX_BYTES:
                path.unlink(missing_ok=True)


class _Hashing:
    """The hash starts from the file's name, so that a result under another's name is refused too."""

    def __init__(self, write: Callable[[bytes], int], name: str) -> None:
        self._write, self.hash = write, hashlib.sha256(name.encode())

    def write(self, chunk: bytes) -> int:
        self.hash.update(chunk)
        return self._write(chunk)


def content_of(folder: Path, pattern: str = "*") -> list[tuple[str, str]]:
    files: Iterable[Path] = (path for path in sorted(folder.rglob(pattern)) if path.is_file())
    return [
        (path.relative_to(folder).as_posix(), hashlib.sha256(path.read_bytes()).hexdigest()) for path in files
    ]
