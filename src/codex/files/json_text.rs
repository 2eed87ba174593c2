//! JSON as people edit it, for the Codex's importer and the Realm's.

/// Without comment lines and trailing commas. Every line and column stays where it was.
pub fn strict_json(text: &str) -> Vec<u8> {
    without_trailing_commas(without_comments(text))
}

/// Empties each line that starts with `//`, which cannot be inside a JSON string.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| line.trim_start().starts_with("//");
    text.split_inclusive('\n').map(|line| if is_comment(line) { "\n" } else { line }).collect()
}

/// Deleting a last row leaves one.
fn without_trailing_commas(text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    let (mut is_quoted, mut is_escaped, mut comma) = (false, false, None);
    for at in 0..bytes.len() {
        match bytes[at] {
            _ if is_escaped => is_escaped = false,
            b'"' => (is_quoted, comma) = (!is_quoted, None),
            byte if is_quoted => is_escaped = byte == b'\\',
            b',' => comma = Some(at),
            byte if byte.is_ascii_whitespace() => {}
            byte => {
                if let (Some(comma), b']' | b'}') = (comma.take(), byte) {
                    bytes[comma] = b' ';
                }
            }
        }
    }
    bytes
}
