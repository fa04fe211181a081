"""The command line, with the gallery's games: `python -m cgtkit.gallery solve push xo`."""

import cgtkit as cgt

if __name__ == "__main__":
    cgt.main()
