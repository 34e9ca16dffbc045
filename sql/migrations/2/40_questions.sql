-- The designer's questions, players' answers and comments, the roster's records, and a note's tag and Round.
CREATE TABLE IF NOT EXISTS questions (
    id VARCHAR PRIMARY KEY, text VARCHAR NOT NULL, kind VARCHAR NOT NULL, choices VARCHAR NOT NULL,
    asked_after VARCHAR NOT NULL, mode VARCHAR, active BOOLEAN NOT NULL, created_at TIMESTAMP NOT NULL
);
CREATE TABLE IF NOT EXISTS answers (
    id VARCHAR PRIMARY KEY, question_id VARCHAR NOT NULL, playtest_id VARCHAR, day DATE NOT NULL, game_id VARCHAR,
    player_id VARCHAR NOT NULL, value INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS comments (
    id VARCHAR PRIMARY KEY, playtest_id VARCHAR, day DATE NOT NULL, game_id VARCHAR, player_id VARCHAR NOT NULL,
    text VARCHAR NOT NULL, created_at TIMESTAMP NOT NULL
);
CREATE TABLE IF NOT EXISTS roster_records (
    id VARCHAR PRIMARY KEY, player_id VARCHAR NOT NULL, kind VARCHAR NOT NULL, value BOOLEAN,
    created_at TIMESTAMP NOT NULL
);
ALTER TABLE notes ADD COLUMN IF NOT EXISTS tag VARCHAR;
ALTER TABLE notes ADD COLUMN IF NOT EXISTS round_id INTEGER;
