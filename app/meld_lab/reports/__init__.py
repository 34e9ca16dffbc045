"""Numbers put into words and pictures. questions/ has a file for each question; the rest are their parts."""
