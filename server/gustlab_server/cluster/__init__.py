"""Several nodes behind one proxy."""
