"""A file for each variant that has no written rules yet. Importing its class here adds it to the lab."""
# ruff: noqa: F401

from meld_engine.proposals.blackout import Blackout
from meld_engine.proposals.chain_reaction import ChainReaction
from meld_engine.proposals.daily import Daily
from meld_engine.proposals.shared_duos import SharedDuos
