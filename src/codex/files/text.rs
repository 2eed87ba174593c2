//! A file's bytes as text, for the Codex's importer and the Realm's.

use encoding_rs::UTF_8;

/// Reads UTF-8, or UTF-16 that starts with its mark, and ends every line with `\n`. Any other file
/// is refused, with the advice to save it as `format`.
pub fn decode(bytes: &[u8], format: &str) -> Result<String, String> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER))
    {
        let line = text[..at].matches('\n').count() + 1;
        return Err(format!(
            "Line {line} is not UTF-8 text. Open the file and save it as {format}."
        ));
    }
    if text.trim().is_empty() {
        return Err("The file is empty.".into());
    }
    Ok(text)
}

/// Text copied from a chat or a wiki may come between lines of backticks. Its rows keep their numbers.
pub fn without_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|c| c != '\n'))
}
