alter table players
    -- Asked for, and in force once its link has been followed.
    add column next_email text,
    add column email_changed_at timestamptz;

create type link_purpose as enum ('confirm', 'reset');

-- A row is deleted when its link is spent or voided.
create table account_links (
    id bigint generated always as identity primary key,
    player_id bigint not null references players on delete cascade,
    purpose link_purpose not null,
    -- The address that following the link proves. A link that an admin hands over has none.
    sent_to text,
    -- Both are set as the letter leaves, so that no token is ever stored and an outage uses up no time.
    token_hash bytea unique,
    expires_at timestamptz
);

create index account_links_by_player on account_links (player_id);
