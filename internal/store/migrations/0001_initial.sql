-- Times are Unix milliseconds. Ids are random; keys are hashes of content, and are never shown.

-- +goose Up

-- An uploaded file, stored once however many visitors send it.
CREATE TABLE files (
    key  TEXT PRIMARY KEY,
    blob TEXT NOT NULL,
    size BIGINT NOT NULL
);

-- The table that some options make of a file and its labels.
CREATE TABLE sources (
    key        TEXT PRIMARY KEY,
    file_key   TEXT NOT NULL REFERENCES files,
    table_blob TEXT NOT NULL,
    outline    TEXT NOT NULL -- JSON
);
CREATE INDEX sources_by_file ON sources (file_key);

-- One visitor's upload, as they now read it.
CREATE TABLE datasets (
    id         TEXT PRIMARY KEY,
    owner      TEXT NOT NULL,
    source_key TEXT NOT NULL REFERENCES sources,
    labels_key TEXT REFERENCES files,
    name       TEXT NOT NULL,
    credit     TEXT NOT NULL,
    choices    TEXT NOT NULL, -- JSON
    created_at BIGINT NOT NULL
);
CREATE INDEX datasets_by_owner ON datasets (owner);
CREATE INDEX datasets_by_source ON datasets (source_key);
CREATE INDEX datasets_by_labels ON datasets (labels_key);

-- A comparison keeps the table that it was made from, however its dataset is read later.
-- A share is a copy of a comparison that is never changed, and that anyone with its id may read.
CREATE TABLE comparisons (
    id          TEXT PRIMARY KEY,
    dataset_id  TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    source_key  TEXT NOT NULL REFERENCES sources,
    shared_from TEXT REFERENCES comparisons ON DELETE CASCADE,
    description TEXT NOT NULL, -- JSON
    created_at  BIGINT NOT NULL
);
CREATE INDEX comparisons_by_dataset ON comparisons (dataset_id);
CREATE INDEX comparisons_by_source ON comparisons (source_key);
CREATE INDEX comparisons_by_original ON comparisons (shared_from);

-- One fit, stored once however many cards show it.
CREATE TABLE runs (
    id           TEXT PRIMARY KEY,
    key          TEXT NOT NULL UNIQUE,
    source_key   TEXT NOT NULL REFERENCES sources,
    task         TEXT NOT NULL, -- JSON
    state        TEXT NOT NULL,
    attempt      INTEGER NOT NULL DEFAULT 0, -- only the latest may write
    deaths       INTEGER NOT NULL DEFAULT 0,
    job_id       BIGINT NOT NULL DEFAULT 0,
    heartbeat    BIGINT NOT NULL DEFAULT 0,
    stage        TEXT NOT NULL DEFAULT '',
    progress     DOUBLE PRECISION NOT NULL DEFAULT 0,
    error        TEXT NOT NULL DEFAULT '',
    digest       TEXT NOT NULL DEFAULT 'null', -- JSON
    picture_blob TEXT NOT NULL DEFAULT ''
);
CREATE INDEX runs_by_source ON runs (source_key);
CREATE INDEX runs_by_state ON runs (state);

-- A place in a comparison's grid. A cancelled card has no run.
CREATE TABLE cards (
    id            TEXT PRIMARY KEY,
    comparison_id TEXT NOT NULL REFERENCES comparisons ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    spec          TEXT NOT NULL,
    run_id        TEXT REFERENCES runs
);
CREATE INDEX cards_by_comparison ON cards (comparison_id, position);
CREATE INDEX cards_by_run ON cards (run_id);
