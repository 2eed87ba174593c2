//! A file's bytes as text, in whichever encoding it was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const SAVE_AS_CSV: &str = "Save it as CSV: in Excel, File > Save As > CSV UTF-8; in LibreOffice, \
    File > Save As > Text CSV; in Numbers, File > Export To > CSV.";
const GUESSED: &str = "The file is not UTF-8, so it was read as Windows-1252. If accented letters \
    look wrong, save it as CSV UTF-8.";
/// The starts of zipped workbooks (.xlsx, .ods, .numbers) and of the old .xls.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
const SAMPLE: usize = 1024;

/// The text with `\n` for every line ending, and a note if the encoding is a guess.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<&'static str>), String> {
    if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
        return Err(format!("This is a workbook or an archive, not CSV or JSON. {SAVE_AS_CSV}"));
    }
    let encoding = encoding_of(bytes);
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    // Old programs end a file with Ctrl-Z, and joined files have marks in the middle.
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace('\u{feff}', "");
    let controls = text.chars().take(SAMPLE).filter(|c| c.is_control() && !c.is_whitespace());
    if controls.count() > 4 || text.starts_with("%PDF") || text.starts_with("<?xml") {
        return Err(format!("This is not a CSV or JSON file. {SAVE_AS_CSV}"));
    }
    if text.trim().is_empty() {
        return Err("The file is empty.".into());
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok((text, (encoding == WINDOWS_1252).then_some(GUESSED)))
}

/// Text copied from a chat or a wiki may come between lines of backticks. Its rows keep their numbers.
pub fn without_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|c| c != '\n'))
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // In UTF-16, every other byte of a Latin letter is zero.
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_mostly_zero = |offset| {
        sample.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count() > sample.len() / 4
    };
    // Windows-1252 hardly ever spells a UTF-8 letter by chance, so those point to damaged UTF-8.
    let is_utf8 = || {
        str::from_utf8(bytes).is_ok() || {
            let letters = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
            let broken = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty());
            letters.filter(|c| !c.is_ascii()).count() >= broken.count()
        }
    };
    match (is_mostly_zero(0), is_mostly_zero(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ if is_utf8() => UTF_8,
        _ => WINDOWS_1252,
    }
}
