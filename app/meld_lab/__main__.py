"""`python -m meld_lab`."""

from meld_lab.cli import main

main()
