"""What to play on the evenings that are left."""

from meld_lab.ui.context import rooms
from meld_lab.ui.plan import show_plan

show_plan(rooms())
