-- Work to be done later, written in the transaction that causes it. A finished job is deleted.
create table jobs (
    id bigint generated always as identity primary key,
    kind text not null,
    payload jsonb not null,
    -- Claiming a job moves this on, so one whose server dies comes round again by itself.
    run_at timestamptz not null,
    attempts integer not null default 0,
    last_error text,
    -- Set when it has been given up on, for an admin to retry.
    failed_at timestamptz,
    created_at timestamptz not null
);

create index jobs_due on jobs (run_at) where failed_at is null;
