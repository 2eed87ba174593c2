//! Showing what someone typed in a message.

const MAX_QUOTED: usize = 40;

/// Someone's text, cut short and made safe for a message in a page or a terminal.
pub fn quote(text: &str) -> String {
    let shown = text.chars().map(|c| if is_control(c) { '\u{fffd}' } else { c });
    let more = if text.chars().nth(MAX_QUOTED).is_some() { "…" } else { "" };
    format!("“{}{more}”", shown.take(MAX_QUOTED).collect::<String>())
}

/// Counting those that reverse the text after them.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
