//! `emberwake health`, for a container that has no other HTTP client.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::serve;
use crate::platform::settings::Settings;

const TIMEOUT: Duration = Duration::from_secs(5);

pub async fn run(args: serve::Args, settings: &Settings) -> Result<()> {
    let address = args.address(settings).replace("0.0.0.0", "127.0.0.1");
    let http = reqwest::Client::builder().no_proxy().timeout(TIMEOUT).build()?;
    let answer = http.get(format!("http://{address}/readyz")).send().await.map_err(|_| {
        anyhow!("no server answers at {address}: start one, or pass the --listen that it has")
    })?;
    ensure!(
        answer.status().is_success(),
        "the server at {address} is not ready ({}): see its log",
        answer.status()
    );
    println!("The server at {address} is ready.");
    Ok(())
}
