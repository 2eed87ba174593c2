//! Settings are read as they were meant, or refused with their place.

use std::fs;

use crate::support::{Outcome, Program};

/// The last line is refused with its value, which shows how the file was read.
fn read(file: impl AsRef<[u8]>) -> Outcome {
    let program = Program::new();
    fs::write(program.path(".env"), file).unwrap();
    program.run(&["codex", "export"], "")
}

#[test]
fn a_file_from_notepad_is_read() {
    let text = "\u{feff}EMBERWAKE_LOG=info\r\n\r\n# Zoë's\r\nPORT=zoë ";
    read(text).complains(&[r#"PORT is "zoë""#]);
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    read(wide).complains(&[r#"PORT is "zoë""#]);
}

#[test]
fn a_bad_line_is_named_by_its_number_and_never_quoted() {
    for (line, cause) in [
        (&b"SECRET=hunter2 and more"[..], "NAME=value"),
        (b"SECRET='hunter2", "NAME=value"),
        (b"hunter2", "NAME=value"),
        (b"SECRET=hunter2\xe9", "UTF-8"),
        (b"SECRET=hunter2$tail", "single quotes"),
        (b"SECRET=\"hunter2${tail}\"", "single quotes"),
        (b"SECRET=hunter2$", "single quotes"),
        (b"SECRET=hunter2$$", "single quotes"),
    ] {
        let outcome = read([b"# Ours\n\nA=1\n", line, b"\nB=2\n"].concat());
        outcome.complains(&["line 4 of .env", cause]);
        assert!(!outcome.err.contains("hunter2"));
    }
}

#[test]
fn a_dollar_is_kept_in_quotes_and_can_name_another_setting() {
    for (line, value) in [
        ("PORT='a$b'", "a$b"),
        (r"PORT=a\$b", "a$b"),
        ("PORT=a # costs $5", "a"),
        ("PORT=${FIRST_PART}b", "ab"),
    ] {
        read(format!("FIRST_PART=a\n{line}")).complains(&[&format!("PORT is {value:?}")]);
    }
}

#[test]
fn a_character_that_cuts_a_password_short_is_named_with_its_escape() {
    for (name, scheme) in [("SMTP_URL", "smtp"), ("DATABASE_URL", "postgres")] {
        for (password, cause) in [
            ("hunter2/x", "a / in its user or password: write it as %2F"),
            ("25/hunter2", "%2F"),
            ("hunter2#x", "%23"),
            ("hunter2?x=y", "%3F"),
        ] {
            let url = format!("{scheme}://localhost:{password}@127.0.0.1:1");
            let outcome = read(format!("{name}='{url}'"));
            outcome.complains(&[name, cause]);
            assert!(!outcome.err.contains("hunter2"));
        }
    }
}
