//! The words of every letter about an account.

use super::links::Purpose;
use crate::platform::mail::{Letter, Link};
use crate::platform::settings::Settings;
use crate::web::words;

pub fn with_link(to: &str, name: &str, purpose: Purpose, url: String) -> Letter {
    let (subject, reason, label) = match purpose {
        Purpose::Confirm => (
            "Confirm your address for Emberwake",
            format!("This address was given for the Emberwake account “{name}”."),
            "Confirm my address",
        ),
        Purpose::Reset => (
            "Reset your Emberwake password",
            format!("A new password was asked for on the Emberwake account “{name}”."),
            "Choose a new password",
        ),
    };
    let lifetime = words::count(purpose.lifetime().whole_hours(), "hour");
    let terms = format!(
        "The link works once, for {lifetime}. If this was not you, ignore it and nothing changes."
    );
    let link = Some(Link { label: label.into(), url });
    Letter { to: to.into(), subject: subject.into(), paragraphs: vec![reason, terms], link }
}

pub fn address_changed(old: &str, name: &str, new: &str) -> Letter {
    Letter {
        to: old.into(),
        subject: "Your Emberwake address has changed".into(),
        paragraphs: vec![
            format!("The Emberwake account “{name}” now has the address {new}."),
            "If this was not you, tell the game’s host, who can give you the account back.".into(),
        ],
        link: None,
    }
}

pub fn password_changed(settings: &Settings, to: &str, name: &str) -> Letter {
    Letter {
        to: to.into(),
        subject: "Your Emberwake password has changed".into(),
        paragraphs: vec![
            format!("The Emberwake account “{name}” has a new password."),
            "If this was not you, reset it now. That logs everyone else out.".into(),
        ],
        link: Some(Link { label: "Reset my password".into(), url: settings.link("/forgot") }),
    }
}

pub fn deleted(to: &str, name: &str) -> Letter {
    Letter {
        to: to.into(),
        subject: "Your Emberwake account has been deleted".into(),
        paragraphs: vec![format!(
            "The account “{name}” is gone, with its heroes, runs and scores. Thank you for playing."
        )],
        link: None,
    }
}
