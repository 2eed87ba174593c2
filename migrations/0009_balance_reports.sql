-- The simulator's latest report on each revision that an admin has measured.
create table balance_reports (
    codex_revision integer primary key references codex_revisions,
    report jsonb not null
);
