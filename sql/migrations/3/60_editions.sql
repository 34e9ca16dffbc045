CREATE TABLE editions (
    id VARCHAR PRIMARY KEY,
    number INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    day DATE NOT NULL,
    decision_ids VARCHAR,
    files VARCHAR,
    created_at TIMESTAMP NOT NULL
);

CREATE TABLE game_name (id VARCHAR PRIMARY KEY, name VARCHAR NOT NULL);
