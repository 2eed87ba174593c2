-- A run keeps the terms that it was played under, whatever the host sets up later.
alter table runs
    -- It was played with the paywall off, so its player needs no premium to go on or to rank.
    add column paywall_waived boolean not null default false,
    -- It was played with no mail server, so its player needs no confirmed address to rank.
    add column confirmation_waived boolean not null default false;

-- The order was rebuilt from Stripe's records, as after a restore of an older backup.
alter table orders add column recovered boolean not null default false;

-- The last time that Stripe would not open a checkout.
create table checkout_refusal (
    only_row boolean primary key default true check (only_row),
    message text not null,
    refused_at timestamptz not null,
    mailed_at timestamptz not null,
    -- A checkout has opened since.
    resolved boolean not null default false
);

-- Earlier runs do not record their terms, so these are worked out from what else was stored.
with recursive names (player_id, name) as (
    -- The admin's log has each account under the name that it had at the time.
    select id, name from players where name is not null
    union
    select n.player_id, substring(left(l.action, -length(' to ' || n.name || '.')) from length('Renamed ') + 1)
    from names n join admin_log l
        on l.action like 'Renamed %' and right(l.action, length(' to ' || n.name || '.')) = ' to ' || n.name || '.'
), logged as (
    select n.player_id, l.created_at, line.kind
    from names n
    cross join lateral (values
        ('granted', 'Granted premium to ' || n.name || '.'),
        ('taken', 'Took premium from ' || n.name || '.'),
        ('created', 'Created the account ' || n.name || '.')
    ) line (kind, action)
    join admin_log l on l.action = line.action
), premium_changes (player_id, at, gained) as (
    select player_id, created_at, kind = 'granted' from logged where kind <> 'created'
    union all
    select player_id, granted_at, true from orders where granted_at is not null
), premium_spells as (
    select player_id, at as since, lead(at, 1, 'infinity') over (partition by player_id order by at, gained) as until, gained
    from premium_changes
), first_mailed as (
    -- Only a mail server sends a confirmation link, and only that or the command line confirms.
    select coalesce(min(created_at), 'infinity') as at from players
    where id in (select player_id from account_links where purpose = 'confirm')
       or (email_confirmed and id not in (select player_id from logged where kind = 'created'))
), with_own_premium as (
    select r.id, bool_or(s.since <= r.started_at and r.started_at <= s.until) as at_start
    from runs r join premium_spells s on s.player_id = r.player_id and s.gained
    where s.since <= coalesce(r.ended_at, 'infinity')
    group by r.id
), terms as (
    select r.id,
        -- Premium access that its player did not have can only have come from the setting.
        (r.premium and own.id is null)
            or (own.at_start is not true and exists (
                select from run_steps
                where run_id = r.id and version = 1 and input->'start'->>'access' = 'premium'
            )) as paywall_waived,
        greatest(p.created_at, r.started_at) < (select at from first_mailed) as confirmation_waived
    from runs r join players p on p.id = r.player_id left join with_own_premium own on own.id = r.id
)
update runs r set paywall_waived = t.paywall_waived, confirmation_waived = t.confirmation_waived
from terms t where t.id = r.id and (t.paywall_waived or t.confirmation_waived);

create constraint trigger terms_changed after update on runs initially deferred for each row
    when (new.score is not null and (new.paywall_waived, new.confirmation_waived)
                   is distinct from (old.paywall_waived, old.confirmation_waived))
    execute function next_public_edition();

-- Accounts that share an address share one place on a daily's board.
create constraint trigger address_changed after update on players initially deferred for each row
    when (new.email is distinct from old.email)
    execute function next_public_edition();
