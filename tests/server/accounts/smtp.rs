//! What the game says to a mail server that would take a password in clear.

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use crate::support::TestApp;

/// The commands that such a server hears, when `SMTP_URL` names it as `host`.
async fn commands(host: &str, suffix: &str) -> Vec<String> {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let app = TestApp::with(&[
        ("SMTP_URL", &format!("smtp://user:secret@{host}:{port}{suffix}")),
        ("EMBERWAKE_MAIL_FROM", "game@game.example"),
        ("EMBERWAKE_PUBLIC_URL", "https://game.example"),
    ])
    .await;
    app.member("Ada").await;
    let listen = async {
        let (reader, mut writer) = listener.accept().await.unwrap().0.into_split();
        let mut lines = BufReader::new(reader).lines();
        let mut heard = Vec::new();
        for reply in ["220 ready\r\n", "250-hello\r\n250-STARTTLS\r\n250 AUTH PLAIN\r\n"] {
            writer.write_all(reply.as_bytes()).await.unwrap();
            heard.push(lines.next_line().await.unwrap().unwrap());
        }
        heard
    };
    tokio::join!(listen, app.app.run_due_jobs()).0
}

#[tokio::test]
async fn a_password_is_sent_in_clear_only_to_loopback() {
    // The resolver takes this for 127.0.0.1, and the game for the name of another machine.
    for suffix in ["", "?tls=opportunistic"] {
        assert_eq!(commands("127.1", suffix).await[1], "STARTTLS");
    }
    for host in ["127.0.0.1", "localhost"] {
        assert!(commands(host, "").await[1].starts_with("AUTH PLAIN"));
    }
}

#[tokio::test]
async fn the_greeting_is_the_public_host_unless_the_url_gives_another() {
    assert_eq!(commands("127.0.0.1", "").await[0], "EHLO game.example");
    assert_eq!(commands("127.0.0.1", "/mail.example").await[0], "EHLO mail.example");
}
