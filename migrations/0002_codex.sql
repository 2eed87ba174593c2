-- Rows are never changed. The highest id is the Codex that new runs use.
create table codex_revisions (
    id integer primary key,
    entries json not null,
    -- The name is copied, so that it outlives the account. The shipped Codex has no author.
    author text,
    summary text not null default 'The Codex as shipped.',
    -- How it differs from the revision before, so that the history need not load both.
    changes jsonb not null default '[]',
    created_at timestamptz not null
);

create table codex_pictures (
    hash text primary key,
    content_type text not null,
    bytes bytea not null,
    -- Once a revision has named it, it is kept for ever.
    published boolean not null default false,
    uploaded_at timestamptz not null
);

-- A file waits here between its preview and the admin's yes.
create table codex_imports (
    id uuid primary key,
    file_name text not null,
    bytes bytea not null,
    uploaded_at timestamptz not null
);
