-- Rows are never changed. The highest id is the Codex that new runs use.
create table codex_revisions (
    id integer primary key,
    entries json not null,
    created_at timestamptz not null
);
