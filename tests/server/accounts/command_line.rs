//! `emberwake user`

use super::NEW_PASSWORD;
use crate::support::{Client, PASSWORD, Program};

#[tokio::test]
async fn the_host_grants_revokes_and_resets_and_it_is_all_logged() {
    let program = Program::new().set("EMBERWAKE_PAYWALL", "on");
    let server = program.serve();
    let ada = Client::new(&server.url);
    ada.sign_up("Ada").await.expect(303);
    for (command, premium, admin) in [
        ("grant ada", true, false),
        ("grant Ada --admin", true, true),
        ("revoke Ada", false, true),
        ("revoke Ada --admin", false, false),
        ("grant Ada --admin --premium", true, true),
    ] {
        let arguments: Vec<_> = ["user"].into_iter().chain(command.split(' ')).collect();
        assert!(program.run(&arguments, "").success, "{command}");
        let profile = ada.get("/profile").await.text;
        let rights = (profile.contains("Premium account"), ada.get("/admin").await.status == 200);
        assert_eq!(rights, (premium, admin), "{command}");
    }

    program.run(&["user", "grant", "Nobody"], "").complains(&["no account", "Nobody"]);
    let reset = |input| program.run(&["user", "reset-password", "Ada"], input);
    reset("password1\n").complains(&["too easy"]);
    assert!(ada.is_signed_in().await);
    assert_eq!(reset(NEW_PASSWORD).out, "Set a new password for Ada.\n");
    assert!(!ada.is_signed_in().await);
    for (password, status) in [(PASSWORD, 422), (NEW_PASSWORD, 303)] {
        ada.post_form("/login", &[("login", "Ada"), ("password", password)]).await.expect(status);
    }
    let log = ada.get("/admin").await.says("Took premium from Ada.").says("Set a new password");
    assert_eq!(log.text.matches("(command line)").count(), 7);
}
