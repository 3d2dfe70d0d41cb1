"""Replacing a built site safely: never a folder that is not ours, and never half-way."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import keep_permissions, rename

# Marks a folder as ours, and names every file that the build put there.
INVENTORY = ".asjp-portal"


class SiteFolder:
    """The site is built in `staging`, beside the target, and takes its place by two renames."""

    def __init__(self, target: Path) -> None:
        self.target = target.resolve()
        if os.path.ismount(self.target) or Path.cwd().is_relative_to(self.target):
            raise UserError(
                f"{target} cannot be replaced while it is in use. Build into a new folder inside it."
            )
        self._work = self.target.with_name(f".{self.target.name}.building")
        self.staging, self._previous = self._work / "site", self._work / "previous"
        self._lock = FileLock(self._work / "lock")
        self._keeps_staging = False

    def begin(self) -> None:
        self._require_ours()
        self._work.mkdir(parents=True, exist_ok=True)
        # While it is being built, the site is no more public than it was.
        keep_permissions(self.target, self._work)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UserError(f"Another build is writing {self.target}. Wait for it to end.") from None
        self._tidy()
        self.staging.mkdir()

    def publish(self) -> None:
        self._require_ours()
        (self.staging / INVENTORY).write_text(
            "".join(f"{name}\n" for name in files_in(self.staging)), "utf-8", "surrogateescape"
        )
        if self.target.exists():
            self._carry_over_foreign_files()
            self._carry_over_permissions()
        try:
            if self.target.exists():
                rename(self.target, self._previous)
            rename(self.staging, self.target)
        except OSError as error:
            self._keeps_staging = True
            raise UserError(
                f"The site is finished, but could not take the place of {self.target}: {error.strerror}."
                f" It stays in {self.staging} until the next build. Move it from there."
            ) from error

    def close(self) -> None:
        if self._lock.is_locked:
            self._tidy()
            self._lock.release()
            with suppress(OSError):  # another build has begun
                Path(self._lock.lock_file).unlink(missing_ok=True)
                self._work.rmdir()

    def _tidy(self) -> None:
        """Also mends what a killed build left behind."""
        if self._previous.exists() and not self.target.exists():
            rename(self._previous, self.target)
        shutil.rmtree(self._previous, ignore_errors=True)
        if not self._keeps_staging:
            shutil.rmtree(self.staging, ignore_errors=True)

    def _require_ours(self) -> None:
        if self.target.is_file():
            raise UserError(f"{self.target} is a file. The site needs a folder.")
        if self.target.exists() and any(self.target.iterdir()) and not (self.target / INVENTORY).is_file():
            raise UserError(
                f"{self.target} holds files that asjp-portal did not make. Choose a new or empty folder."
            )

    def _carry_over_foreign_files(self) -> None:
        """Keep what the user added to the site, such as CNAME or .git."""
        inventory = self.target / INVENTORY
        listed = inventory.read_text("utf-8", "surrogateescape") if inventory.exists() else ""
        ours = {INVENTORY, *listed.splitlines()}
        for name in set(files_in(self.target, with_empty_folders=True)) - ours:
            source, copy = self.target / name, self.staging / name
            if source.is_dir() and not source.is_symlink():
                copy.mkdir(parents=True, exist_ok=True)
            elif copy.exists():
                raise UserError(
                    f"{source} was not made by asjp-portal, and the site needs its name. Move it."
                )
            else:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(source, copy, follow_symlinks=False)

    def _carry_over_permissions(self) -> None:
        for folder, _, names in os.walk(self.target):
            old, new = Path(folder), self.staging / Path(folder).relative_to(self.target)
            for name in "", *names:
                keep_permissions(old / name, new / name)


def files_in(folder: Path, *, with_empty_folders: bool = False) -> list[str]:
    names = []
    pending = [(str(folder), "")]
    while pending:
        path, prefix = pending.pop()
        entries = list(os.scandir(path))
        if prefix and with_empty_folders and not entries:
            names.append(prefix)
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                pending.append((entry.path, f"{prefix}{entry.name}/"))
            else:
                names.append(prefix + entry.name)
    return sorted(names)
