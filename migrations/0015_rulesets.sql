-- The number of the rules that a run is played under, which never changes. Those stored so far had the first.
alter table runs add column ruleset smallint not null default 1 check (ruleset >= 1);
alter table dailies add column ruleset smallint not null default 1 check (ruleset >= 1);
