-- The designer's decisions.
CREATE TABLE IF NOT EXISTS decisions (
    id VARCHAR NOT NULL,
    card VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    modes VARCHAR NOT NULL,
    setting VARCHAR,
    value VARCHAR NOT NULL,
    by_players VARCHAR NOT NULL,
    statement VARCHAR NOT NULL,
    basis VARCHAR,
    reason VARCHAR,
    evidence VARCHAR,
    support VARCHAR,
    games INTEGER NOT NULL,
    day DATE,
    created_at TIMESTAMP NOT NULL,
    PRIMARY KEY (id)
)
