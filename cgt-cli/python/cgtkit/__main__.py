"""`python -m cgtkit`, which is the command `cgt-cli`."""

from cgtkit._main import main

if __name__ == "__main__":
    main()
