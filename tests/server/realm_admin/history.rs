//! Bringing back an earlier world.

use super::{log, paint, world};
use crate::support::TestApp;

#[tokio::test]
async fn a_restore_makes_the_changes_that_it_showed_once() {
    let app = TestApp::new().await;
    let admin = app.admin("Root").await;
    let shipped = world(&admin).await;
    let restore =
        async |current| admin.post_form("/admin/realm/history/1", &[("current", current)]).await;
    paint(&admin, &[("tile.7,2", "-")], "Fields").await.expect(303);
    admin
        .get("/admin/realm/history")
        .await
        .says("The shipped world.")
        .says("Edited the Realm. Changed 1 tile")
        .says("<bdi>Root</bdi>")
        .says(r#"href="/admin/realm/history/1""#);
    admin
        .get("/admin/realm/history/1")
        .await
        .says("x 7, y 2 from Fields to nothing")
        .says(r#"value="2""#);

    paint(&admin, &[("tile.8,2", "-")], "Fields").await.expect(303);
    let edited = world(&admin).await;
    restore("2").await.expect(409).says("Changed 2 tiles").says(r#"value="3""#);
    assert_eq!(world(&admin).await, edited);

    for done in ["restored", "unchanged"] {
        assert!(restore("3").await.expect(303).header("location").ends_with(done));
    }
    assert_eq!((world(&admin).await, app.count("realm_worlds").await), (shipped, 4));
    assert!(log(&app).await[2].starts_with("Root: Restored revision 1 of the Realm."));
    admin.get("/admin/realm/history/9").await.expect(404).says("no revision 9");
}
