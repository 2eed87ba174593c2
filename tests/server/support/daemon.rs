//! Real nginx and PgBouncer on loopback ports, each with a certificate made for the test.

use std::fs::{self, File, Permissions};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};

use tempfile::TempDir;
use tokio::net::TcpStream;

use super::{Client, Private, Program, until};

const HOST: &str = "game.test";

struct Daemon {
    address: SocketAddr,
    folder: TempDir,
    process: Option<Child>,
}

impl Daemon {
    fn prepare() -> Self {
        let folder = TempDir::new().unwrap();
        let made = Command::new("openssl")
            .args("req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem".split(' '))
            .args(["-subj", "/CN=test", "-addext", "basicConstraints=critical,CA:FALSE"])
            .args(["-addext", &format!("subjectAltName=DNS:{HOST},DNS:localhost")])
            .current_dir(&folder)
            .output();
        assert!(made.expect("openssl is installed").status.success());
        // PgBouncer does not run as root.
        fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
        fs::set_permissions(folder.path().join("key.pem"), Permissions::from_mode(0o644)).unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        Self { address, folder, process: None }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    async fn start(&mut self, command: &mut Command) {
        let (log, address) = (self.path("log"), self.address);
        // Debian keeps both programs off an ordinary user's PATH.
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        let process = command.current_dir(&self.folder).stderr(File::create(&log).unwrap()).spawn();
        let process = self.process.insert(process.expect("scripts/test installs it"));
        until("it listened", async || {
            assert!(process.try_wait().unwrap().is_none(), "{:?}", fs::read_to_string(&log));
            TcpStream::connect(address).await.is_ok()
        })
        .await;
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().ok();
            process.wait().unwrap();
        }
    }
}

/// An HTTPS proxy, set up as the manual says.
pub struct Nginx {
    daemon: Daemon,
    pub url: String,
}

impl Nginx {
    pub async fn in_front_of(server: &str) -> Self {
        let manual = fs::read_to_string("docs/hosting.md").unwrap();
        let location = manual.split_once("```nginx").unwrap().1.split_once("```").unwrap().0;
        let location = location.replace("http://127.0.0.1:8080", server);
        let mut daemon = Daemon::prepare();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let settings = format!(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
             http {{ access_log off; {temporary} server {{
                 listen {} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location}
             }} }}",
            daemon.address
        );
        fs::write(daemon.path("nginx.conf"), settings).unwrap();
        let mut command = Command::new("nginx");
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(daemon.folder.path());
        daemon.start(&mut command).await;
        Self { url: format!("https://{HOST}:{}", daemon.address.port()), daemon }
    }

    /// A browser whose address is 127.0.0.`last`.
    pub fn browser(&self, last: u8) -> Client {
        let certificate = fs::read(self.daemon.path("cert.pem")).unwrap();
        let http = reqwest::Client::builder()
            .add_root_certificate(reqwest::Certificate::from_pem(&certificate).unwrap())
            .resolve(HOST, self.daemon.address)
            .local_address(Some(Ipv4Addr::new(127, 0, 0, last).into()));
        Client::with(http, &self.url)
    }
}

/// It offers TLS, and demands none.
pub struct PgBouncer(Daemon);

impl PgBouncer {
    /// `extra` holds the lines of its settings that differ from the defaults.
    pub async fn in_front_of(program: &Program, stored: &Private, extra: &str) -> Self {
        let mut daemon = Daemon::prepare();
        let socket = stored.db.connect_options().get_socket().unwrap().clone();
        let settings = format!(
            "[databases]\ngame = host={} dbname=postgres\n[pgbouncer]\n{extra}\n\
             listen_addr = 127.0.0.1\nlisten_port = {}\nunix_socket_dir =\n\
             auth_type = md5\nauth_file = users\nclient_tls_sslmode = allow\n\
             client_tls_key_file = key.pem\nclient_tls_cert_file = cert.pem\n",
            socket.display(),
            daemon.address.port(),
        );
        fs::write(daemon.path("pgbouncer.ini"), settings).unwrap();
        fs::write(daemon.path("users"), r#""emberwake" "s/cret""#).unwrap();
        let owner = fs::metadata(program.data_dir().join("postgres")).unwrap();
        let mut command = Command::new("pgbouncer");
        daemon.start(command.arg("pgbouncer.ini").uid(owner.uid()).gid(owner.gid())).await;
        Self(daemon)
    }

    /// Its certificate is good for `localhost`, and not for `127.0.0.1`.
    pub fn url(&self, host: &str) -> String {
        format!("postgres://emberwake:s%2Fcret@{host}:{}/game", self.0.address.port())
    }

    pub fn certificate(&self) -> PathBuf {
        self.0.path("cert.pem")
    }
}
