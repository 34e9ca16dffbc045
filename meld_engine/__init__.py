"""The rules of Meld."""
