//! Finds out at start whether a connection pooler would break our prepared statements.

use anyhow::{Result, bail};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection};

use super::errors::has_code;

/// A statement that exists already, one that is missing, and a transaction that is not allowed.
const SYMPTOMS: [&str; 3] = ["42P05", "26000", "08P01"];

/// `first` must not have prepared anything yet.
pub async fn check(first: &mut PgConnection, options: &PgConnectOptions) -> Result<()> {
    match use_side_by_side(first, options).await {
        Err(error) if SYMPTOMS.iter().any(|code| has_code(&error, code)) => bail!(
            "DATABASE_URL leads to a pooler in transaction mode, which mixes up prepared statements: set its pool_mode to session, or connect to PostgreSQL directly"
        ),
        outcome => Ok(outcome?),
    }
}

/// Both give their first statement one name. Behind such a pooler, either the second finds that name
/// taken, or it holds the backend that knows the first's statement.
async fn use_side_by_side(
    first: &mut PgConnection,
    options: &PgConnectOptions,
) -> sqlx::Result<()> {
    let probe = || sqlx::query("select 1");
    probe().execute(&mut *first).await?;
    let mut second = PgConnection::connect_with(options).await?;
    let mut tx = second.begin().await?;
    probe().execute(&mut *tx).await?;
    probe().execute(first).await?;
    tx.rollback().await?;
    second.close().await
}
