//! Which of a database's objects are the game's: those that its migrations have made.
//!
//! They are read from the migrations' own text, so there is no list to keep, and a backup needs no
//! right to write. A test holds the result against the catalogue of a new database.

use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use super::quoted;
use crate::platform::database::migrations::{self, Applied};

/// Indexes, triggers and a column's sequence go with their table.
const KINDS: [&str; 6] = ["view", "table", "sequence", "function", "domain", "type"];

/// Each object's kind and name.
pub struct Schema(Vec<(&'static str, String)>);

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
}

impl Table {
    /// As `COPY` names it.
    pub fn with_columns(&self) -> String {
        let columns: Vec<_> = self.columns.iter().map(|column| quoted(column)).collect();
        format!("{} ({})", quoted(&self.name), columns.join(", "))
    }
}

impl Schema {
    pub fn after(applied: &[Applied]) -> Self {
        let mut schema = Self(Vec::new());
        let is_applied = |version| applied.iter().any(|applied| applied.version == version);
        for migration in migrations::ALL.iter().filter(|known| is_applied(known.version)) {
            let lines = migration.sql.as_str().lines().filter_map(|line| line.split("--").next());
            let script = lines.collect::<Vec<_>>().join(" ").to_lowercase();
            script.split(';').for_each(|statement| schema.follow(statement));
        }
        schema
    }

    fn follow(&mut self, statement: &str) {
        const OPTIONAL: [&str; 7] = ["", "or", "replace", "unlogged", "if", "not", "exists"];
        let words = statement.split([' ', '(']).filter(|word| !OPTIONAL.contains(word));
        let words: Vec<_> = words.take(6).collect();
        let [verb, kind, name, rest @ ..] = words.as_slice() else { return };
        let Some(kind) = KINDS.into_iter().find(|known| known == kind) else { return };
        let new_name = match (*verb, rest) {
            ("create", _) => Some(name),
            ("alter", ["rename", "to", new_name]) => Some(new_name),
            ("drop", _) => None,
            _ => return,
        };
        self.0.retain(|object| (object.0, object.1.as_str()) != (kind, *name));
        self.0.extend(new_name.map(|name| (kind, name.to_string())));
    }

    pub fn names(&self, kind: &str) -> Vec<String> {
        self.0.iter().filter(|object| object.0 == kind).map(|object| object.1.clone()).collect()
    }

    /// Those that exist, with the columns that they have.
    pub async fn tables(&self, db: &mut PgConnection) -> sqlx::Result<Vec<Table>> {
        sqlx::query_as!(
            Table,
            r#"select name as "name!",
                   array(select attname::text from pg_attribute
                         where attrelid = to_regclass(name) and attnum > 0 and not attisdropped
                           and attgenerated = ''
                         order by attnum) as "columns!"
               from unnest($1::text[]) name where to_regclass(name) is not null
               order by name collate "C""#,
            &self.names("table"),
        )
        .fetch_all(db)
        .await
    }

    /// Each with its last value, if it has been used.
    pub async fn sequences(
        &self,
        db: &mut PgConnection,
    ) -> sqlx::Result<Vec<(String, Option<i64>)>> {
        let rows = sqlx::query!(
            r#"select relname::text as "name!", pg_sequence_last_value(oid) as last_value from pg_class
               where relkind = 'S' and oid in (
                   select to_regclass(name)::oid from unnest($1::text[]) name
                   union select objid from pg_depend, unnest($2::text[]) name
                   where classid = 'pg_class'::regclass and refobjid = to_regclass(name))
               order by 1"#,
            &self.names("sequence"),
            &self.names("table"),
        );
        Ok(rows.fetch_all(db).await?.into_iter().map(|row| (row.name, row.last_value)).collect())
    }

    /// The name of an object that someone has dropped.
    pub async fn missing(&self, db: &mut PgConnection) -> sqlx::Result<Option<String>> {
        let names: Vec<_> = self.0.iter().map(|object| object.1.clone()).collect();
        sqlx::query_scalar!(
            r#"select name as "name!" from unnest($1::text[]) name
               where to_regclass(name) is null and to_regtype(quote_ident(name)) is null
                 and not exists (select from pg_proc where proname = name and pg_function_is_visible(oid))"#,
            &names,
        )
        .fetch_optional(db)
        .await
    }

    /// Nothing cascades, so they fail if anything else depends on the game's objects.
    pub fn drop_statements(&self) -> impl Iterator<Item = String> {
        let lists = KINDS.into_iter().map(|kind| (kind, self.names(kind).join(", ")));
        let lists = lists.filter(|(_, names)| !names.is_empty());
        let drops = lists.map(|(kind, names)| format!("drop {kind} if exists {names}"));
        drops.chain(["drop table _sqlx_migrations".to_owned()])
    }
}
