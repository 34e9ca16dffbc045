-- For each Theme: how often the judge refused a word, and how often the facilitator then allowed it.
SELECT
    theme,
    count(*) FILTER (status != 'missed' AND NOT (overruled AND status != 'refused')) AS tries,
    count(*) FILTER (refusal = 'off_theme') AS refused,
    count(*) FILTER (refusal = 'off_theme' AND overruled) AS overruled,
    count(*) FILTER (refusal = 'off_theme' AND fact_submissions.overruled) / nullif(refused, 0) AS share_overruled,
    array_to_string(list_sort(list(DISTINCT lower(trim(typed))) FILTER (
        refusal = 'off_theme' AND fact_submissions.overruled AND game_key IN (SELECT game_key FROM open_games)
    ))[:10], ', ') AS words_allowed
FROM fact_submissions
JOIN picked USING (game_key)
WHERE theme NOTNULL
GROUP BY theme
ORDER BY refused DESC, theme
