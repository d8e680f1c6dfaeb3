"""Browser tests. As a package, so that the browser closes when they end."""
