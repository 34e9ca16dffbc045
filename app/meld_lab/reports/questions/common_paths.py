"""Which steps from a set of references do many groups take?"""

from meld_lab.reports.observations import SAMPLED_NOTE, observed
from meld_lab.reports.report import Report

# It is on no page: Word paths draws the steps.
REPORTS = (
    Report(
        "audit-paths",
        "Common paths",
        "Steps from reference words to a word that were taken in more than one game, those of the most groups first. "
        f"A step that most players take will become a habit among regulars. {SAMPLED_NOTE}",
        lambda reader: observed(reader, "audits/paths"),
        empty="No two games have taken the same step yet. That takes a Seed coming up twice, so play more.",
    ),
)
