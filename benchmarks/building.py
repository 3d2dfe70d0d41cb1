"""Building the site, by each way there is."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

from benchmarks.measure import REPOSITORY, V20, WALS, peak_so_far, timed


def build(bench):
    site = bench.folder / "site"
    bench.command("`--help`", "--help", repeat=5)
    bench.command("`init`", "init", bench.folder / "project")
    fresh = str(bench.folder / "numba")
    bench.command("`build`, starter set, very first run", "build", "--out", site, NUMBA_CACHE_DIR=fresh)
    timed("-m", "asjp_portal", "build", "--out", site)
    bench.command("`build`, starter set", "build", "--out", site, repeat=3)
    bench.command(
        "`mkdocs build`, starter set", "build", "-d", site, module="mkdocs", cwd=REPOSITORY, repeat=3
    )
    # Compiles the kernels that the starter set does not need.
    timed("-m", "asjp_portal", "build", V20, "--family", "Indo-European", "--typology", WALS, "--out", site)
    sizes = [path.stat().st_size for path in bench.v20_site.rglob("*") if path.is_file()]
    blocks = sum(path.stat().st_blocks for path in bench.v20_site.rglob("*"))
    bench.remark(
        f"{sum(sizes) / 1e6:.0f} MB in {len(sizes):,} files, the largest {max(sizes) / 1e6:.0f} MB;"
        f" {blocks * 512 / 1e6:.0f} MB of disk"
    )
    project = bench.folder / "edited"
    shutil.copytree(REPOSITORY / "site", project / "site")
    shutil.copytree(REPOSITORY / "templates", project / "templates")
    shutil.copy(REPOSITORY / "mkdocs.yml", project)
    with (project / "site" / "cite.md").open("a") as prose:
        prose.write("\nAn edit.\n")
    again = "build", V20, "--typology", WALS, "--out", bench.v20_site
    bench.command("The same after an edit of prose", *again, cached=True, cwd=project)


def serve(bench):
    project = bench.folder / "served"
    timed("-m", "asjp_portal", "init", project)
    timed("-m", "asjp_portal", "build", cwd=project)
    bench.forget_results()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "asjp_portal", "serve", f"--port={port}"]
    opener = build_opener(ProxyHandler({}))

    def until_it_shows(text):
        started = time.perf_counter()
        while server.poll() is None:
            with suppress(OSError), opener.open(f"http://127.0.0.1:{port}/about/") as page:
                if text in page.read():
                    return time.perf_counter() - started, peak_so_far(server.pid)
            time.sleep(0.02)
        sys.exit("serve stopped")

    with subprocess.Popen(
        command, cwd=project, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            first = until_it_shows(b"</html>")
            with (project / "site" / "about.md").open("a") as prose:
                prose.write("\nAn edit.\n")
            again = until_it_shows(b"An edit.")
        finally:
            server.terminate()
    bench.report("`serve`, a new project, until its first page", *first)
    bench.report("The same, from an edit of prose until it shows", *again)
