"""One module a kind of page. The build calls each module's `jobs(site)`, and runs what it returns."""
