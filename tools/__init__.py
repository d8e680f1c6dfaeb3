"""What builds and checks the pages. None of it is installed."""
