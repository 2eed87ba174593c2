//! Reading one setting, and the kinds of value that they have.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use ipnet::IpNet;
use url::Url;

pub struct Source<'a>(pub &'a dyn Fn(&str) -> Option<String>);

impl Source<'_> {
    /// A blank setting counts as unset, as Compose files often leave them.
    pub fn text(&self, name: &str) -> Option<String> {
        self.0(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub fn parse<T>(
        &self,
        name: &str,
        wanted: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let complain = |text: &str| anyhow!("{name} is {text:?}: set it to {wanted}");
        self.text(name).map(|text| parse(&text).ok_or_else(|| complain(&text))).transpose()
    }

    /// No message quotes it. A character that ends the host's part would leave the rest misread.
    pub fn url_with_password(&self, name: &str) -> Result<Option<String>> {
        let url = self.text(name);
        if let Some(character) = url.as_deref().and_then(unescaped_in_login) {
            let escape = u32::from(character);
            bail!("{name} has a {character} in its user or password: write it as %{escape:02X}");
        }
        Ok(url)
    }

    /// Settings that are no use without each other.
    pub fn all_or_none<const N: usize>(
        &self,
        service: &str,
        names: [&str; N],
    ) -> Result<Option<[String; N]>> {
        let missing: Vec<_> = names.into_iter().filter(|name| self.text(name).is_none()).collect();
        match missing.len() {
            0 => Ok(Some(names.map(|name| self.text(name).unwrap_or_default()))),
            count if count == N => Ok(None),
            _ => bail!(
                "{service} is half set up: set {} too, or unset the rest",
                missing.join(" and ")
            ),
        }
    }
}

fn unescaped_in_login(url: &str) -> Option<char> {
    let (login, _) = url.split_once("://")?.1.rsplit_once('@')?;
    let is_in_parameter = login.split_once('?').is_some_and(|(_, query)| query.contains('='));
    if is_in_parameter && Url::parse(url).is_ok() {
        return None;
    }
    login.chars().find(|character| "/?#".contains(*character))
}

pub fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

pub fn switch_or_auto(text: &str) -> Option<Option<bool>> {
    if text.eq_ignore_ascii_case("auto") { Some(None) } else { switch(text).map(Some) }
}

pub fn grid(text: &str) -> Option<[u8; 2]> {
    let (across, down) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|maps| (1..=9).contains(maps));
    Some([side(across)?, side(down)?])
}

pub fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim_end_matches(['s', ' ']).parse().ok();
    seconds.filter(|seconds| (1..=3600).contains(seconds)).map(Duration::from_secs)
}

pub fn is_json(text: &str) -> Option<bool> {
    ["text", "json"].iter().position(|known| known.eq_ignore_ascii_case(text)).map(|nth| nth == 1)
}

pub fn origin(text: &str) -> Option<Url> {
    Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/")
}

pub fn networks(text: &str) -> Option<Vec<IpNet>> {
    if text.eq_ignore_ascii_case("none") {
        return Some(Vec::new());
    }
    text.split([',', ';', ' '])
        .filter(|item| !item.is_empty())
        .map(|item| item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from)).ok())
        .collect()
}
