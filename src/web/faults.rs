//! What is wrong with a form, field by field.

use std::fmt;

#[derive(Clone, Debug, Default)]
pub struct Faults(Vec<(&'static str, String)>);

impl Faults {
    pub fn one(field: &'static str, message: impl Into<String>) -> Self {
        Self(vec![(field, message.into())])
    }

    /// Notes a failure and goes on, so that the user hears of every fault at once.
    pub fn check<T>(&mut self, field: &'static str, parsed: Result<T, String>) -> Option<T> {
        parsed.map_err(|message| self.0.push((field, message))).ok()
    }

    pub fn at(&self, field: &str) -> Option<&str> {
        self.0.iter().find(|fault| fault.0 == field).map(|fault| fault.1.as_str())
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<_> = self.0.iter().map(|fault| fault.1.as_str()).collect();
        f.write_str(&messages.join(" "))
    }
}
