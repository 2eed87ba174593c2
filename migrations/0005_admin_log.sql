-- The name is copied, so that the record outlives a rename or a deleted account.
create table admin_log (
    id bigint generated always as identity primary key,
    admin_name text not null,
    action text not null,
    created_at timestamptz not null
);
