//! One connection to the chat server, as lines.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};
use url::Url;

/// Tags may take 8 KB, and a message 500 characters.
const MAX_LINE_BYTES: usize = 16 * 1024;
const TIMEOUT: Duration = Duration::from_secs(10);

trait Duplex: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Duplex for T {}

pub struct Socket(FramedRead<Box<dyn Duplex>, AnyDelimiterCodec>);

impl Socket {
    pub async fn open(url: &Url) -> Result<Self> {
        let stream = timeout(TIMEOUT, connect(url)).await.context("no answer")??;
        let lines =
            AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_LINE_BYTES);
        Ok(Self(FramedRead::new(stream, lines)))
    }

    /// Safe to cancel.
    pub async fn read(&mut self) -> Result<String> {
        let line = self.0.next().await.context("the server hung up")??;
        Ok(String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
    }

    pub async fn write(&mut self, line: &str) -> Result<()> {
        ensure!(!line.contains(['\r', '\n', '\0']), "a line to send holds a line break");
        let stream = self.0.get_mut();
        let write = async {
            stream.write_all(format!("{line}\r\n").as_bytes()).await?;
            stream.flush().await
        };
        Ok(timeout(TIMEOUT, write).await.context("the server has stopped reading")??)
    }
}

async fn connect(url: &Url) -> Result<Box<dyn Duplex>> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']).to_owned();
    let stream = TcpStream::connect((host.as_str(), url.port().unwrap_or_default())).await?;
    if url.scheme() == "irc" {
        return Ok(Box::new(stream));
    }
    let roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    #[expect(deprecated, reason = "ring lacks post-quantum keys, but aws-lc is a long C build")]
    let provider = crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    Ok(Box::new(TlsConnector::from(Arc::new(config)).connect(host.try_into()?, stream).await?))
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_secure_address_never_falls_back_to_plain_text() {
        const TLS_HANDSHAKE: u8 = 22;
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("ircs://{}", listener.local_addr().unwrap()).parse().unwrap();
        let plain_server = async {
            let (mut client, _) = listener.accept().await.unwrap();
            let first_byte = client.read_u8().await.unwrap();
            client.write_all(b":tmi.twitch.tv 001 bot :Welcome\r\n").await.unwrap();
            first_byte
        };
        let (opened, first_byte) = tokio::join!(Socket::open(&url), plain_server);
        assert!(opened.is_err());
        assert_eq!(first_byte, TLS_HANDSHAKE);
    }
}
