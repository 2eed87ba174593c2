-- Who made each world, and how. Both are null for the shipped one, and for those saved by 0.1.0.
alter table realm_worlds add column author text, add column summary text;

-- The viewer who sent the code in chat. They are linked once the account confirms them.
alter table twitch_link_codes
    add column viewer_id text,
    add column viewer_login text,
    add check ((viewer_id is null) = (viewer_login is null));

-- Why Twitch refuses the bot's token, for as long as it does.
alter table twitch_bot add column refusal text;
