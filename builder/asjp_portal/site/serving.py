"""While a rebuild fails, the preview goes on showing the last good site, with the error above each page."""

import logging
from collections.abc import Callable, Iterable
from logging.handlers import BufferingHandler
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_MOST_MESSAGES = 1000


class LastGoodSite:
    """Wraps a server's two parts: `rebuild` never fails, and `respond` says if it did."""

    def __init__(
        self,
        build: Callable[[], None],
        application: WSGIApplication,
        log: logging.Logger,
        banner: Callable[[list[str]], str],
    ) -> None:
        self._build, self._application, self._log, self._banner = build, application, log, banner
        self._errors: list[str] = []

    def rebuild(self) -> None:
        # MkDocs logs most causes, and then raises an error that has none.
        logged = BufferingHandler(_MOST_MESSAGES)
        logged.setLevel(logging.ERROR)
        self._log.addHandler(logged)
        try:
            self._build()
        except Exception as error:
            if not logged.buffer:
                self._log.error(str(error))
            self._errors = [record.getMessage() for record in logged.buffer]
            self._log.warning("Still serving the last good site.")
        else:
            self._errors = []
        finally:
            self._log.removeHandler(logged)

    def respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._errors or not environ["PATH_INFO"].endswith(("/", ".html")):
            return self._application(environ, start_response)

        def without_length(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            return start_response(status, [each for each in headers if each[0] != "Content-Length"], *rest)

        page = b"".join(self._application(environ, without_length))
        return [page.replace(b"<body>", b"<body>" + self._banner(self._errors).encode(errors="replace"), 1)]
