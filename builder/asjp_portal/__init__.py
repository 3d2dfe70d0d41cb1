"""Language distances and trees from ASJP word lists, or from your own.

>>> data = asjp_portal.load("asjp")
>>> data.distance("ENGLISH", "DUTCH")
"""

from importlib import import_module
from typing import TYPE_CHECKING

from asjp_portal.runtime.errors import UserError

if TYPE_CHECKING:
    from asjp_portal.api import Data, load

__all__ = ["Data", "UserError", "__version__", "load"]
__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that `asjp-portal --help` need not wait for pandas."""
    if name in __all__:
        return getattr(import_module("asjp_portal.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
