//! The `.env` file. No message quotes a line, which may hold a secret.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::{env, fs};

use anyhow::{Result, bail, ensure};

pub type Values = HashMap<String, String>;

pub fn read() -> Result<Values> {
    match fs::read(".env") {
        Ok(bytes) => parse(&encoding_rs::UTF_8.decode(&bytes).0),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Values::new()),
        Err(error) => bail!("cannot read .env ({error}): fix its permissions or remove it"),
    }
}

fn parse(text: &str) -> Result<Values> {
    let (mut values, mut so_far) = (Values::new(), String::new());
    for (line, number) in text.lines().zip(1..) {
        let line = format!("{}\n", line.trim());
        // dotenvy numbers no lines, and a line may refer to those above it.
        so_far.push_str(&line);
        let Ok(with_line) = dotenvy::from_read_iter(so_far.as_bytes()).collect() else {
            bail!(
                "cannot read line {number} of .env: write it as NAME=value, with single quotes around a value that has spaces, quotes or backslashes"
            );
        };
        ensure!(
            !value_of(&line).contains(char::REPLACEMENT_CHARACTER),
            "cannot read line {number} of .env: save the file as UTF-8"
        );
        ensure!(
            !refers_to_unset(&line, &values),
            "line {number} of .env has a $ that names no setting: put the value in single quotes to keep it"
        );
        values = with_line;
    }
    Ok(values)
}

/// dotenvy takes `$word` for a setting, and puts nothing in its place if there is none.
fn refers_to_unset(line: &str, above: &Values) -> bool {
    let is_set = |rest: &str| {
        let name = match rest.strip_prefix('{') {
            Some(braced) => braced.split('}').next(),
            None => rest.split(|c: char| !c.is_alphanumeric()).next(),
        };
        name.is_some_and(|name| above.contains_key(name) || env::var_os(name).is_some())
    };
    let written = value_of(&line.replace("\\$", "$").replace('$', "\0")).matches('\0').count();
    let has_reference = value_of(line).matches('$').count() < written;
    has_reference && !line.replace("\\$", "").split('$').skip(1).all(is_set)
}

fn value_of(line: &str) -> String {
    dotenvy::from_read_iter(line.as_bytes()).flatten().map(|(_, value)| value).collect()
}
