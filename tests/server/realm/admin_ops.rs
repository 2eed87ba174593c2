use emberwake::internal::realm::{self, NotSaved};
use emberwake::internal::realm_rules::World;
use emberwake::internal::realm_rules::globals::Opening;
use emberwake::internal::realm_rules::world::{Switch, Verb};
use serde_json::json;

use super::{Game, ok, refused, see};

#[tokio::test]
async fn an_edit_applies_at_once_on_every_server() {
    let game = Game::new().await;
    let ann = game.hero("Ann", r#""level": 7, "at": {"x": 5, "y": 4}"#).await;
    let elsewhere = ann.copy_to(&game.app.second_server(&[]).await);
    ok(&elsewhere, "dough").await;
    game.edit(|world| {
        world.map[4].pop();
        world.commands.set(Verb::Dough, Switch { name: "purse".into(), is_on: true });
    })
    .await;
    assert_eq!(game.app.count("realm_players where (x, y, level) = (3, 2, 7)").await, 1);
    ok(&elsewhere, "purse").await;
    refused(&elsewhere, "dough", "no command").await;
}

#[tokio::test]
async fn a_flawed_stale_or_abandoned_edit_changes_nothing() {
    let game = Game::new().await;
    let site = &game.app.app.site;
    let before = game.app.app.realm.current().await.unwrap();
    let (mut flawed, mut other) = (World::shipped(), World::shipped());
    flawed.map[0][0] = Some("Moon".into());
    other.weapons.clear();

    let mut tx = site.db.begin().await.unwrap();
    let refusal = game.app.app.realm.save_world(&mut tx, &flawed, None).await.unwrap_err();
    assert_eq!(refusal.to_string(), "Map, x 0, y 0: No place is called “Moon”.");
    let stale = game.app.app.realm.save_world(&mut tx, &other, Some(before.revision - 1)).await;
    assert!(matches!(stale, Err(NotSaved::Stale)));
    game.app.app.realm.save_world(&mut tx, &other, None).await.unwrap();
    tx.rollback().await.unwrap();

    assert_eq!(game.app.app.realm.current().await.unwrap().world, before.world);
    game.edit(|world| world.armours.clear()).await;
    assert_eq!(game.app.app.realm.current().await.unwrap().world.weapons, before.world.weapons);
}

#[tokio::test]
async fn the_realm_can_follow_the_stream() {
    let game = Game::new().await;
    let (site, ann) = (&game.app.app.site, game.hero("Ann", "").await);
    let seen = realm::last_line(site).await.unwrap();
    let mut tx = site.db.begin().await.unwrap();
    game.app.app.realm.set_opening(&mut tx, Opening::WhileLive).await.unwrap();
    tx.commit().await.unwrap();
    for (is_live, xp) in [(false, 0), (true, 8), (true, 16)] {
        game.app.app.realm.set_stream_live(is_live).await.unwrap();
        game.pass(60).await;
        let view = see(&ann).await;
        assert_eq!((&view["is_open"], &view["me"]["hero"]["xp"]), (&json!(is_live), &json!(xp)));
    }
    let news = realm::announcements(site, seen).await.unwrap();
    assert_eq!(
        news.iter().map(|line| &line.text[..17]).collect::<Vec<_>>(),
        ["The Realm is clos", "The Realm is open"]
    );
}

#[tokio::test]
async fn a_boost_counts_once_for_each_key() {
    let game = Game::new().await;
    let (site, ann) = (&game.app.app.site, game.hero("Ann", "").await);
    for (key, is_new) in [("a", true), ("a", false), ("b", true)] {
        let mut tx = site.db.begin().await.unwrap();
        assert_eq!(realm::boost(&mut tx, site, key, "Eve").await.unwrap(), is_new);
        tx.commit().await.unwrap();
    }
    game.pass(60).await;
    let view = see(&ann).await;
    assert_eq!(
        (&view["boost"], &view["me"]["hero"]["xp"]),
        (&json!({"factor": 4, "ends_in": 1740}), &json!(32))
    );
}
