-- A guest is a player with no name. Signing up fills in the same row, so the runs stay.
create table players (
    id bigint generated always as identity primary key,
    name text,
    -- The name in lower case, for logging in, and its shape, so that no two look alike.
    name_key text constraint name_taken unique,
    name_shape text constraint name_looks_taken unique,
    email text,
    email_confirmed boolean not null default false,
    password_hash text,
    premium boolean not null default false,
    admin boolean not null default false,
    banned boolean not null default false,
    watchable boolean not null default true,
    -- The account that this guest logged in to, until its owner chooses between two living heroes.
    heir_id bigint references players on delete cascade,
    created_at timestamptz not null,
    constraint whole_account check (num_nulls(name, name_key, name_shape, email, password_hash) in (0, 5))
);

-- Anyone may type any address, so only a confirmed one is unique: no form reveals who has an account.
create unique index email_taken on players (email) where email_confirmed;
create index players_by_email on players (email) where email is not null;
create index players_by_heir on players (heir_id) where heir_id is not null;

create table sessions (
    -- A hash, so that a leaked backup logs nobody in.
    id_hash bytea primary key,
    player_id bigint not null references players on delete cascade,
    expires_at timestamptz not null
);

create index sessions_by_player on sessions (player_id);
create index sessions_by_expiry on sessions (expires_at);

create table throttles (
    key_hash bytea primary key,
    attempts integer not null,
    resets_at timestamptz not null
);
