"""The portal: its build, addresses, pages and figures. Only this package knows HTML."""
