create table twitch_bot (
    only_row boolean primary key default true check (only_row),
    -- The server that holds the chat connection, for as long as it keeps moving this time on.
    holder uuid,
    held_until timestamptz,
    -- A hash of the refresh token in the settings, from which these two descend.
    ancestor_hash bytea,
    access_token text,
    refresh_token text
);

insert into twitch_bot default values;

-- Typed in the channel's chat, a code links that viewer to the account.
create table twitch_link_codes (
    player_id bigint primary key references players on delete cascade,
    code text not null unique,
    expires_at timestamptz not null
);
