//! Opening the game for a command.

use anyhow::Result;

use crate::app::App;
use crate::platform::clock::Clock;
use crate::platform::database::Database;
use crate::platform::settings::Settings;
use crate::web::Site;

/// Fails if there is no game.
pub async fn with_site<T>(
    settings: Settings,
    work: impl AsyncFnOnce(&Site) -> Result<T>,
) -> Result<T> {
    with_site_or_new(settings, false, work).await
}

pub async fn with_site_or_new<T>(
    settings: Settings,
    may_make_game: bool,
    work: impl AsyncFnOnce(&Site) -> Result<T>,
) -> Result<T> {
    // Held, so that a private database starts only once.
    let _existing =
        if may_make_game { None } else { Some(Database::connect_to_game(&settings).await?.0) };
    let app = App::open(settings, Clock::default()).await?;
    let result = work(&app.site).await;
    app.close().await;
    result
}
