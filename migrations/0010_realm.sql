-- A `bigint` time here is in seconds on the Realm's own clock, which stands still while no server runs.
create table realm_clock (
    is_only_row boolean primary key default true check (is_only_row),
    -- When a server last showed that it was running, in seconds since 1970.
    beat_at bigint,
    -- How far the Realm's clock is behind the real one.
    lost_seconds bigint not null default 0
);

insert into realm_clock default values;

-- Rows are never changed. The highest id is the world that is being played.
create table realm_worlds (
    id integer generated always as identity primary key,
    world json not null,
    created_at timestamptz not null
);

create table realm (
    is_only_row boolean primary key default true check (is_only_row),
    seed bytea not null default sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())),
    -- Each change has its own stream of dice.
    changes bigint not null default 0,
    -- The crown, the tournament, the bosses, the boost and the opening hours.
    commons jsonb not null default '{}',
    -- The next of their timers.
    due_at bigint default 0
);

insert into realm default values;

create table realm_players (
    id bigint generated always as identity primary key,
    -- No foreign key: checking one would lock the account while the Realm is held, and deleting
    -- an account takes the two in the other order.
    account_id bigint unique,
    twitch_id text unique,
    twitch_name text,
    subscribed_until timestamptz,
    -- What others type to name them. It is chosen in the transaction that adds the row.
    handle text not null default '',
    handle_key text not null unique default gen_random_uuid(),
    -- Each is the sum of its entries in the ledger.
    coins bigint not null default 0 check (coins >= 0),
    bounty bigint not null default 0 check (bounty >= 0),
    awake_until bigint not null default 0,
    record jsonb not null default '{}',
    hero jsonb,
    -- The rest is for finding and ranking.
    hero_key text,
    spree_bounty bigint not null default 0,
    level bigint generated always as ((hero -> 'level')::bigint) stored,
    kills bigint generated always as ((hero -> 'kills')::bigint) stored,
    x integer generated always as ((hero #> '{at,x}')::integer) stored,
    y integer generated always as ((hero #> '{at,y}')::integer) stored,
    fight_id bigint generated always as ((hero #> '{fight,id}')::bigint) stored,
    unseen_until bigint generated always as (
        greatest((hero #> '{effects,invis}')::bigint, (record -> 'barred_until')::bigint, 0)
    ) stored,
    due_at bigint generated always as (least(
        (hero #> '{round,roll_at}')::bigint, (hero #> '{round,xp_at}')::bigint, (hero #> '{fight,ends_at}')::bigint
    )) stored,
    check (account_id is not null or twitch_id is not null)
);

create unique index realm_players_by_twitch_name on realm_players (lower(twitch_name)) where twitch_name is not null;
create index realm_players_by_hero on realm_players (hero_key) where hero_key is not null;
create index realm_players_due on realm_players (due_at) where due_at is not null;
create index realm_players_by_fight on realm_players (fight_id) where fight_id is not null;
create index realm_players_by_waking on realm_players (awake_until);
create index realm_players_by_level on realm_players (level desc, id) where level is not null;
create index realm_players_by_kills on realm_players (kills desc, id) where kills > 0;
create index realm_players_by_price on realm_players ((bounty + spree_bounty) desc, id) where bounty + spree_bounty > 0;

-- The living heroes of players who are not banned. A ban is read from the account, never copied.
create view realm_heroes as
    select r.* from realm_players r
    where r.level is not null and not exists (select from players p where p.id = r.account_id and p.banned);

-- One row for each balance that a transfer touches, so a transfer between players adds up to nothing.
create table realm_ledger (
    id bigint generated always as identity primary key,
    -- Entries outlive their player, so that the books still balance.
    player_id bigint references realm_players on delete set null,
    -- It moves the price on their head, and not their purse.
    is_bounty boolean not null,
    amount bigint not null,
    reason text not null,
    -- Null on the row into which old entries of one kind are added up.
    created_at timestamptz
);

create index realm_ledger_by_player on realm_ledger (player_id);
create index realm_ledger_by_age on realm_ledger (created_at) where created_at is not null;
create unique index realm_ledger_totals on realm_ledger (player_id, is_bounty, reason) where created_at is null;

-- Lines are written while the Realm is held, so their ids are in the order of their commits.
create table realm_feed (
    id bigint generated always as identity primary key,
    kind text not null,
    text text not null,
    -- The only player who may see it. Null if it is public.
    player_id bigint references realm_players on delete cascade,
    is_announced boolean not null,
    -- The players that it names.
    about bigint[] not null,
    created_at timestamptz not null
);

create index realm_feed_public on realm_feed (id) where player_id is null;
create index realm_feed_private on realm_feed (player_id, id) where player_id is not null;

create table realm_fallen (
    id bigint generated always as identity primary key,
    player_id bigint not null references realm_players on delete cascade,
    name text not null,
    level bigint not null,
    kills bigint not null,
    fate text not null,
    killer_id bigint references realm_players on delete set null,
    died_at timestamptz not null
);

create index realm_fallen_by_player on realm_fallen (player_id, id);
create index realm_fallen_by_killer on realm_fallen (killer_id) where killer_id is not null;

-- The answer to each command that came with a key, for when it comes again.
create table realm_answers (
    player_id bigint not null references realm_players on delete cascade,
    key text not null,
    answer jsonb not null,
    created_at timestamptz not null,
    primary key (player_id, key)
);

create table realm_boosts (
    key text primary key,
    created_at timestamptz not null
);
