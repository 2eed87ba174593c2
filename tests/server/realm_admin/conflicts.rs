//! Two admins at once.

use serde_json::json;

use super::{Form, paint, world};
use crate::support::TestApp;

#[tokio::test]
async fn edits_to_different_fields_are_both_kept_even_at_the_same_moment() {
    let app = TestApp::new().await;
    let (ada, bea) = (app.admin("Ada").await, app.admin("Bea").await);
    let mut hers =
        Form::open(&ada, "weapons").await.set("dagger.remove", "on").set("spear.level", "8");
    let mut mine = Form::open(&bea, "weapons").await.set("spear.price", "55");
    let replies = tokio::join!(hers.save(), mine.save());
    assert_eq!((replies.0.status, replies.1.status), (303, 303));
    assert_eq!(world(&ada).await["weapons"][2], json!({"name": "Spear", "price": 55, "level": 8}));
}

#[tokio::test]
async fn the_second_edit_to_one_field_is_refused_until_it_is_saved_again() {
    let app = TestApp::new().await;
    let admin = app.admin("Root").await;
    let mut late = Form::open(&admin, "bosses/edit/roshan").await.set("hits", "40");
    let mut remover = Form::open(&admin, "bosses/edit/roshan").await.set("remove", "on");
    Form::open(&admin, "bosses/edit/roshan")
        .await
        .set("hits", "30")
        .set("heals", "0")
        .save()
        .await
        .expect(303);

    remover.save().await.expect(409).says("Someone else has just edited this");
    late.save().await.expect(409).says("Someone else has just made this “30”");
    assert_eq!(world(&admin).await["bosses"][0]["hits"], 30);
    late.save().await.expect(303);
    let boss = world(&admin).await["bosses"][0].take();
    assert_eq!((&boss["hits"], &boss["heals"]), (&json!(40), &json!(0)));
}

#[tokio::test]
async fn an_edit_to_something_that_has_gone_is_not_lost_in_silence() {
    let app = TestApp::new().await;
    let admin = app.admin("Root").await;
    let mut portal = Form::open(&admin, "portals/edit/oasis").await.set("name", "Mirage");
    let mut shelf = Form::open(&admin, "weapons").await.set("dagger.price", "77");
    Form::open(&admin, "portals/edit/oasis").await.set("remove", "on").save().await.expect(303);
    Form::open(&admin, "weapons").await.set("dagger.name", "Knife").save().await.expect(303);

    shelf.save().await.expect(409).says("in which you typed “77”");
    portal.save().await.expect(409).says(r#"action="/admin/realm/portals/new""#);
    portal.path = "/admin/realm/portals/new".into();
    portal.save().await.expect(303);
    assert_eq!(
        world(&admin).await["portals"][4],
        json!({"name": "Mirage", "at": {"x": 6, "y": 3}})
    );
}

#[tokio::test]
async fn a_tile_or_the_hours_that_changed_meanwhile_are_not_overwritten() {
    let app = TestApp::new().await;
    let admin = app.admin("Root").await;
    paint(&admin, &[("tile.4,2", "Fields")], "River").await.expect(303);
    paint(&admin, &[("tile.4,2", "Fields")], "Forest")
        .await
        .expect(409)
        .says("made x 4, y 2 River");

    let hours = async |opening| {
        admin.post_form("/admin/realm/opening", &[("was", "open"), ("opening", opening)]).await
    };
    hours("closed").await.expect(303);
    hours("while_live").await.expect(409).says("just made this “Closed”");
    assert_eq!(app.count("admin_log").await, 2);
}
