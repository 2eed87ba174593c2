create type run_status as enum ('live', 'finished', 'abandoned');

-- What all runs of one UTC day's daily share.
create table dailies (
    day date primary key,
    seed bytea not null check (length(seed) = 32),
    codex_revision integer not null references codex_revisions
);

create table runs (
    id uuid primary key,
    player_id bigint not null references players on delete cascade,
    game text not null,
    variant text not null,
    -- Blank unless the variant's classes rank apart.
    class text not null default '',
    day date references dailies,
    -- The run that this one challenges.
    rival_id uuid references runs on delete set null,
    seed bytea not null check (length(seed) = 32),
    codex_revision integer not null references codex_revisions,
    -- The access that the rules last applied.
    premium boolean not null,
    version integer not null,
    state_format smallint not null,
    state json not null,
    progress integer not null,
    status run_status not null,
    -- A game that never has to end can have its score while it is live.
    score bigint check (score is not null or status <> 'finished'),
    scored_at timestamptz check ((scored_at is null) = (score is null)),
    busy_until timestamptz,
    struck boolean not null default false,
    started_at timestamptz not null,
    ended_at timestamptz check ((ended_at is null) = (status = 'live'))
)
-- Spare room keeps each turn's update on its page, where it touches no index.
with (fillfactor = 80);

create unique index one_live_run on runs (player_id, game) where status = 'live';
create unique index one_try_a_day on runs (day, player_id) where day is not null;
create index runs_by_rival on runs (rival_id) where rival_id is not null;
create index runs_by_player on runs (player_id, started_at desc);
create index runs_by_rank
    on runs (game, variant, class, coalesce(day, 'infinity'), score desc, scored_at, id)
    where score is not null and premium and not struck;

-- The log: what was put in at each version, and what came of it.
create table run_steps (
    run_id uuid not null references runs on delete cascade,
    version integer not null,
    input json not null,
    events json not null,
    primary key (run_id, version)
);

-- Achievements and Codex entries met, such as `met:bog-goblin`.
create table player_marks (
    player_id bigint not null references players on delete cascade,
    mark text not null,
    earned_at timestamptz not null,
    primary key (player_id, mark)
);
