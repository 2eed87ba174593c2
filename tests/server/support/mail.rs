//! A real SMTP server, aiosmtpd, on a loopback port.

use std::collections::BTreeMap;
use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, Command};
use std::time::Duration;

use serde::Deserialize;
use tempfile::TempDir;
use tokio::net::TcpStream;

use super::TestApp;

/// Takes mail for everyone but `unknown@…`.
pub struct Mailbox {
    address: SocketAddr,
    url: String,
    folder: TempDir,
    process: Option<Child>,
}

#[derive(Debug, Deserialize)]
pub struct Mail {
    pub to: String,
    pub subject: String,
    /// By their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub text: String,
    pub html: String,
    pub links: Vec<String>,
}

impl Mailbox {
    pub async fn new() -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let (url, folder) = (format!("smtp://{address}"), TempDir::new().unwrap());
        let mut mailbox = Self { address, url, folder, process: None };
        mailbox.start().await;
        mailbox
    }

    /// For [`TestApp::with`].
    pub fn settings(&self) -> [(&str, &str); 2] {
        [("SMTP_URL", &self.url), ("EMBERWAKE_MAIL_FROM", "Emberwake <game@game.example>")]
    }

    pub async fn start(&mut self) {
        let process = Command::new("aiosmtpd")
            .args(["--nosetuid", "--listen", &self.address.to_string()])
            .args(["--class", "letterbox.Letterbox"])
            .arg(self.folder.path())
            .envs([("PYTHONPATH", "tests/smtp"), ("PYTHONDONTWRITEBYTECODE", "1")])
            .spawn();
        let process = self.process.insert(process.expect("aiosmtpd is installed"));
        while TcpStream::connect(self.address).await.is_err() {
            assert!(process.try_wait().unwrap().is_none(), "aiosmtpd did not start");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    /// Does the app's due jobs, then takes out all that has arrived, oldest first.
    pub async fn collect(&self, app: &TestApp) -> Vec<Mail> {
        app.app.run_due_jobs().await.unwrap();
        let mut files: Vec<_> =
            fs::read_dir(self.folder.path()).unwrap().map(|file| file.unwrap().path()).collect();
        files.sort();
        let take = |file| {
            let mail = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
            fs::remove_file(file).unwrap();
            mail
        };
        files.iter().map(take).collect()
    }

    /// Waits for a server to send a mail by itself, and takes out the oldest.
    pub async fn next(&self) -> Mail {
        let oldest = || {
            let files = fs::read_dir(self.folder.path()).unwrap().map(|file| file.unwrap().path());
            files.filter(|file| file.extension().is_some_and(|end| end == "json")).min()
        };
        super::until("a mail came", async || oldest().is_some()).await;
        let file = oldest().unwrap();
        let mail = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        fs::remove_file(file).unwrap();
        mail
    }

    /// As [`Self::collect`], when exactly one letter is due.
    pub async fn only(&self, app: &TestApp) -> Mail {
        let [mail] = self.collect(app).await.try_into().expect("one letter");
        mail
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Mail {
    /// The path of its link.
    pub fn path(&self) -> String {
        url::Url::parse(&self.links[0]).unwrap().path().to_owned()
    }
}
