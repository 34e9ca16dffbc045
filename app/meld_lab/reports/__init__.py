"""Every report that the pages, `meld report` and the notebook show. catalogue.py lists them."""
