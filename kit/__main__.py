"""Lets `python -m kit` stand in for `matchbox` where scripts are not on the PATH."""

from kit.cli import main

if __name__ == "__main__":
    main()
