//! A mail address.

const MAX_LENGTH: usize = 254;

/// In lower case, since people do not type theirs the same way twice.
pub struct Email(String);

impl Email {
    pub fn parse(typed: &str) -> Result<Self, String> {
        let address = typed.trim().to_lowercase();
        let is_plain = !address.contains(|c: char| c.is_whitespace() || c.is_control() || c == '"');
        if address.len() > MAX_LENGTH || !is_plain || address.parse::<lettre::Address>().is_err() {
            return Err("That is not a mail address. It should look like name@example.com.".into());
        }
        Ok(Self(address))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
