"""Gustlab and its peers behind one small interface, each built from the same scene dict."""
