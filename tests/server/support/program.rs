//! The real binary, with a data folder and so a private PostgreSQL of its own.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use emberwake::internal::{Cluster, Settings};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{AssertSqlSafe, PgPool};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_emberwake");

pub struct Program {
    folder: TempDir,
    settings: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Outcome {
    pub success: bool,
    pub out: String,
    pub err: String,
}

pub struct Server {
    pub url: String,
    process: Child,
}

pub struct Private {
    pub db: PgPool,
    cluster: Arc<Cluster>,
}

impl Private {
    /// Holds in this process and its children.
    pub fn url(&self, database: &str) -> String {
        self.cluster.url(database)
    }

    /// A new database beside this one, and a program that uses it.
    pub async fn another(&self, name: &str) -> (Program, Self) {
        self.execute(&format!("create database {name}")).await;
        let db = PgPool::connect(&self.url(name)).await.unwrap();
        (Program::on_database(&self.url(name)), Self { db, cluster: self.cluster.clone() })
    }

    pub async fn execute(&self, statements: &str) {
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&self.db).await.unwrap();
    }

    /// The one value that `query` gives, as text.
    pub async fn ask(&self, query: &str) -> String {
        let query = AssertSqlSafe(format!("select coalesce(({query})::text, '')"));
        sqlx::query_scalar(query).fetch_one(&self.db).await.unwrap()
    }
}

impl Program {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), settings: Vec::new() }
    }

    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    pub fn set_all(self, settings: &[(&str, &str)]) -> Self {
        settings.iter().fold(self, |program, (name, value)| program.set(name, value))
    }

    /// It is given its data folder by the environment, and not by `--data-dir`.
    pub fn on_database(url: &str) -> Self {
        let program = Self::new();
        let folder = program.data_dir();
        program.set("DATABASE_URL", url).set("EMBERWAKE_DATA_DIR", folder.to_str().unwrap())
    }

    /// A path in the folder that commands run in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Longer than a socket's path may be.
    pub fn data_dir(&self) -> PathBuf {
        self.path("deep folder ".repeat(10).trim_end())
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut command = self.command(arguments);
        let mut process = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that fails early never reads its input.
        process.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = process.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            success: output.status.success(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Says whether a script succeeded, in which `emberwake` is this program.
    pub fn shell(&self, script: &str) -> bool {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let mut shell = self.in_its_folder("sh");
        shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        shell.env("EMBERWAKE_DATA_DIR", self.data_dir()).args(["-c", script]);
        shell.output().unwrap().status.success()
    }

    pub fn serve(&self) -> Server {
        self.serve_on("127.0.0.1:0")
    }

    pub fn serve_on(&self, address: &str) -> Server {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        let mut process = self.command(&["--listen", address]).stderr(log).spawn().unwrap();
        let banner = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let url = banner
            .unwrap_or_else(|| panic!("no start: {}", self.log()))
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
            .to_owned();
        Server { url, process }
    }

    /// What its servers have written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap()
    }

    /// Its private database, which stays up while the result lives.
    pub async fn database(&self) -> Private {
        let lookup =
            |name: &str| std::env::var(name).ok().filter(|_| name == "EMBERWAKE_POSTGRES_BIN");
        let cluster =
            Cluster::join(&Settings::read(Some(self.data_dir()), lookup).unwrap()).unwrap();
        Private {
            db: PgPool::connect(&cluster.url("postgres")).await.unwrap(),
            cluster: cluster.into(),
        }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.in_its_folder(BINARY);
        command.args(arguments);
        if !self.settings.iter().any(|(name, _)| name == "EMBERWAKE_DATA_DIR") {
            command.arg("--data-dir").arg(self.data_dir());
        }
        command
    }

    fn in_its_folder(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let inherited =
            std::env::vars().filter(|(name, _)| name == "PATH" || name == "EMBERWAKE_POSTGRES_BIN");
        command.env_clear().envs(inherited).envs(self.settings.clone());
        command.current_dir(self.folder.path()).stdout(Stdio::piped());
        command
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert!(self.success, "{self:?}");
        self
    }

    /// It failed with one line that says all of `words`.
    #[track_caller]
    pub fn complains(&self, words: &[&str]) {
        let says_it = words.iter().all(|words| self.err.contains(words));
        let lines = self.err.lines().filter(|line| !line.contains("made a new game"));
        assert!(!self.success && lines.count() == 1 && says_it, "{self:?}");
    }
}

impl Server {
    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.process.id().cast_signed()), signal).unwrap();
    }

    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            self.stop(Signal::SIGTERM);
        }
    }
}
