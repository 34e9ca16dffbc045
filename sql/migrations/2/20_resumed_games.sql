-- A game that was played on here after it was imported leaves its import, so that no undo can remove those words.
UPDATE games SET batch_id = NULL
WHERE laptop = (SELECT value ->> '$' FROM preferences WHERE name = 'laptop')
    AND (SELECT max(wall_time) FROM events WHERE game_key = key)
        > (SELECT created_at FROM batches WHERE batches.id = batch_id);
