"""Tables that are read as they are: notes, comments, and the turns that timing leaves out."""

from meld_lab.reports.report import Report, from_sql
from meld_lab.reports.splits import ordered

NOTES = Report(
    "notes",
    "Facilitator's notes",
    "Notes on the chosen games and on their playtests, newest first.",
    from_sql("reports/notes"),
    empty="There are no notes on these games. The facilitator can add them on the Play page.",
)
COMMENTS = Report(
    "comments",
    "Players' comments",
    "Comments on the chosen games and on their evenings, newest first. They are private, so no names are shown.",
    from_sql("reports/comments"),
    empty="There are no comments on these games. Players can add one while they rate a game or the evening.",
)
REPORTS = (
    NOTES,
    COMMENTS,
    Report(
        "turns-left-out",
        "Turns left out of the timing",
        "*Seen early*: the player could know the references before their prompt. *Interrupted*: by a pause or a "
        "restart. *Not timed*: spoken, on slips, passed or imported. *Other*: an AI seat, or a Round that was broken "
        "off. *Away*: the player's phone was locked or out of reach.",
        lambda reader: ordered(reader.frame("reports/turns_left_out"), "venue"),
        empty="None of the chosen games has a finished turn yet. Play one on the Play page.",
    ),
)
