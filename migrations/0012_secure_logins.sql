-- The login began over HTTPS, so it has never been in a plain cookie.
alter table sessions add column began_secure boolean not null default false;
