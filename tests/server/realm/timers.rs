use emberwake::internal::realm;
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use time::Duration;

use super::{Game, SURE_WEAPON, each, ok, refused, see};
use crate::support::{Client, Program};

#[tokio::test]
async fn time_that_no_server_ran_does_not_count() {
    let game = Game::new().await;
    let site = &game.app.app.site;
    let ann = game.hero("Ann", &format!(r#""level": 5, {SURE_WEAPON}"#)).await;
    let bob = game.hero("Bob", r#""level": 5"#).await;
    realm::keep_time(site).await.unwrap();
    ok(&ann, "attack Bob").await;

    game.pass(7200).await;
    assert_eq!(see(&bob).await["me"]["fight"]["ends_in"], 17);
    for second in (0..17).rev() {
        realm::keep_time(site).await.unwrap();
        game.pass(1).await;
        assert_eq!(game.app.count("realm_fallen").await, i64::from(second == 0));
    }
}

#[tokio::test]
async fn a_fight_outlives_a_crash_and_the_next_server_settles_it() {
    let program = Program::new();
    let (mut server, database) = (program.serve(), program.database().await);
    let sql = async |statement: &'static str| {
        sqlx::raw_sql(statement).execute(&database.db).await.unwrap()
    };
    sql("insert into realm_worlds (world, created_at)
         select jsonb_set(world::jsonb, '{numbers,fight_seconds}', '600')::json, now() from realm_worlds")
    .await;
    let (ann, bob) = (Client::new(&server.url), Client::new(&server.url));
    for (client, name) in [(&ann, "Ann"), (&bob, "Bob")] {
        client.sign_up(name).await.expect(303);
        ok(client, "create Brom").await;
    }
    sql(r#"update realm_players set hero = hero || '{"level": 5}'"#).await;
    ok(&ann, "attack Bob").await;
    server.stop(Signal::SIGKILL);
    // As if it had died a day ago.
    sql("update realm_clock set beat_at = beat_at - 86400, lost_seconds = lost_seconds - 86400")
        .await;

    let server = program.serve();
    let bob = bob.copy_to(&server.url);
    ok(&bob, "defend").await;
    assert!(see(&bob).await["me"]["fight"]["ends_in"].as_i64().unwrap() > 400);
    sql("update realm_clock set lost_seconds = lost_seconds - 600").await;
    for _ in 0..600 {
        if see(&bob).await["me"]["fight"].is_null() {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    panic!("the fight was never settled: {}", program.log());
}

#[tokio::test]
async fn a_tournament_crowns_a_monarch_who_then_gets_the_tax() {
    let game = Game::new().await;
    let invincible =
        format!(r#""level": 6, {SURE_WEAPON}, "armour": {{"name": "Safety", "level": 900}}"#);
    let ann = game.hero("Ann", &invincible).await;
    let bob = game.hero("Bob", r#""level": 5"#).await;
    game.pass(0).await;
    assert_eq!(
        each(&see(&bob).await["crown"]["tournament"]["standing"], "player"),
        json!(["Ann", "Bob"])
    );
    game.pass(20).await;
    assert_eq!(see(&bob).await["crown"]["monarch"]["player"], "Ann");
    ok(&ann, "tax 100").await;
    ok(&bob, "move fields").await;
    game.pass(60).await;
    assert_eq!(see(&bob).await["me"]["coins"], 10);
    assert!(see(&ann).await["me"]["coins"].as_i64().unwrap() > 10);
    game.books_balance().await;

    game.pass(3600).await;
    ok(&bob, "contest").await;
    game.pass(20).await;
    assert_eq!(see(&bob).await["crown"]["monarch"]["player"], "Bob", "a sleeper defends nothing");
}

#[tokio::test]
async fn the_boss_kills_falls_rewards_his_attackers_and_can_be_called_back() {
    let game = Game::new().await;
    game.edit(|world| world.bosses[0].hits = 2).await;
    let in_lair = r#""at": {"x": 0, "y": 1}"#;
    let safe = format!(r#"{in_lair}, "armour": {{"name": "Safety", "level": 900}}"#);
    let ann = game.hero("Ann", &format!("{safe}, {SURE_WEAPON}")).await;
    let (bob, cat) = (game.hero("Bob", &safe).await, game.hero("Cat", in_lair).await);
    ok(&cat, "attack Roshan").await;
    game.pass(20).await;
    assert_eq!(see(&cat).await["me"]["last_hero"]["fate"], "slain by Roshan");

    ok(&bob, "attack Roshan").await;
    ok(&ann, "attack Roshan").await;
    game.pass(10).await;
    ok(&ann, "attack Roshan").await;
    let view = see(&bob).await;
    assert_eq!(
        (&view["me"]["hero"]["xp"], &view["bosses"][0]["returns_in"]),
        (&json!(25), &json!(3600))
    );
    assert_eq!(game.app.count("realm_players where hero -> 'effects' ? 'doom'").await, 0);
    refused(&bob, "attack Roshan", "is fallen").await;

    let mut tx = game.app.db.begin().await.unwrap();
    assert!(game.app.app.realm.call_boss(&mut tx, "Roshan").await.unwrap());
    tx.commit().await.unwrap();
    assert_eq!(see(&bob).await["bosses"][0]["returns_in"], Value::Null);
}

#[tokio::test]
async fn tidying_drops_old_lines_and_keys_and_keeps_every_sum() {
    let game = Game::new().await;
    let ann = game.hero("Ann", r#""level": 4"#).await;
    let kinds = async || each(&see(&ann).await["feed"], "kind");
    let keyed = json!({"text": "move fields", "key": "k"});
    ann.post_json(super::COMMANDS, keyed).await.expect(200);
    for tidyings in 1..=2 {
        ok(&ann, "i").await;
        game.pass(60).await;
        game.pass(60).await;
        game.app.clock.advance(Duration::minutes(61));
        game.app.app.tidy().await.unwrap();
        if tidyings == 1 {
            assert_eq!(
                (kinds().await, game.app.count("realm_answers").await),
                (json!(["birth"]), 1)
            );
        }
        game.app.clock.advance(Duration::WEEK);
        game.app.app.tidy().await.unwrap();
        assert_eq!((kinds().await, game.app.count("realm_answers").await), (json!([]), 0));
        assert_eq!(game.app.count("realm_ledger").await, 2, "the starting coins, and all the loot");
        game.books_balance().await;
    }
}
