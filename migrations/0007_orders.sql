-- `premium` is what counts. This remembers the host's gift, so that a refund does not end it.
alter table players add column premium_gift boolean not null default false;

-- One Stripe Checkout session, and what Stripe last said of it.
create table orders (
    -- Random, as it is also the idempotency key in a Stripe account that other sites may share.
    id uuid primary key,
    player_id bigint references players on delete set null,
    -- What was on sale when the order was made.
    price_id text not null,
    status text not null default 'open' check (status in (
        'open', 'pending', 'paid', 'refunded', 'charged_back', 'failed', 'expired', 'other_product', 'unknown'
    )),
    session_id text unique,
    checkout_url text,
    payment_id text unique,
    is_test boolean not null default false,
    -- In the currency's minor unit.
    amount bigint,
    amount_refunded bigint not null default 0,
    currency text,
    -- Questions to Stripe are numbered, so that a slow answer cannot overwrite a newer one.
    last_asked bigint not null default 0,
    last_answered bigint not null default 0,
    -- When money was found to have moved, with no webhook since.
    unannounced_since timestamptz,
    granted_at timestamptz,
    -- The host has ended the premium that this bought, and no news from Stripe brings it back.
    revoked boolean not null default false,
    created_at timestamptz not null
);

create index orders_by_player on orders (player_id);
create index orders_by_age on orders (created_at);

-- What an admin should look into. The key makes sure that they are told of each thing once.
create table order_alerts (
    order_id uuid not null references orders on delete cascade,
    kind text not null,
    handled boolean not null default false,
    primary key (order_id, kind)
);
