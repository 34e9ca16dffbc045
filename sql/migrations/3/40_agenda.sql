-- An agenda keeps its games. It now holds the board's questions in another shape, which Plan again fills in. One that
-- was waiting to be planned again is, since it is for nobody.
UPDATE preferences
SET value = json_merge_patch(
    value,
    '{"briefing": {"needs": null, "evidence": null}, "outdated": null}',
    if((value ->> 'outdated') = 'true', '{"people": null}', '{}')
)
WHERE name = 'agenda' AND value != 'null';
