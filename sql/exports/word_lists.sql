-- Every list of words, retired Seed and kept word.
SELECT id AS list_id, kind, name AS list, words, created_at
FROM word_lists
ORDER BY created_at, id
