//! What Safari needs, which the browser tests cannot show.

use std::path::Path;

use crate::layers::source_under;

#[test]
fn properties_that_safari_knows_only_by_a_prefix_have_it() {
    let source = source_under(Path::new("static"));
    for property in ["user-select:", "text-size-adjust:"] {
        let count = |start: &str| source.matches(&format!("{start}{property}")).count();
        assert!(count(" ") > 0 && count(" ") == count("-webkit-"), "{property}");
    }
}
