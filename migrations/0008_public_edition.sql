-- Rises with every change that a visitor's home, Codex or leaderboard page could show. A server keeps
-- those pages only for as long as it stands still.
create table public_edition (
    only_row boolean primary key default true check (only_row),
    edition bigint not null
);

insert into public_edition (edition) values (1);

create function next_public_edition() returns trigger language plpgsql as $$
begin
    update public_edition set edition = edition + 1;
    return null;
end
$$;

-- They are deferred to the commit, so the row is the last that a transaction locks and cannot deadlock it.
create constraint trigger codex_edited after insert or update on codex_revisions initially deferred
    for each row execute function next_public_edition();

create constraint trigger score_changed after update on runs initially deferred for each row
    when (new.score is not null and (new.score, new.struck, new.status, new.player_id)
                   is distinct from (old.score, old.struck, old.status, old.player_id))
    execute function next_public_edition();

create constraint trigger account_changed after update on players initially deferred for each row
    when ((new.name, new.banned, new.premium, new.email_confirmed, new.watchable)
          is distinct from (old.name, old.banned, old.premium, old.email_confirmed, old.watchable))
    execute function next_public_edition();

create constraint trigger account_deleted after delete on players initially deferred for each row
    when (old.name is not null)
    execute function next_public_edition();
