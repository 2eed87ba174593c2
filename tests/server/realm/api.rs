use serde_json::{Value, json};

use super::{COMMANDS, Game, SURE_WEAPON, each, ok, refused, say, see, viewer};

#[tokio::test]
async fn visitors_watch_and_playing_needs_an_account() {
    let game = Game::new().await;
    game.hero("Ann", "").await;
    for watcher in [game.app.visitor(), game.app.guest().await] {
        let view = see(&watcher).await;
        assert_eq!((&view["me"], &view["awake"]), (&Value::Null, &json!(1)));
        assert!(view["feed"][0]["text"].as_str().unwrap().contains("Ann's Sir Ann"));
        watcher.post_json(COMMANDS, json!({"text": "create Brom"})).await.expect(401);
    }
    let newcomer = see(&game.app.member("Bob").await).await;
    assert_eq!((&newcomer["me"]["coins"], &newcomer["me"]["hero"]), (&json!(10), &Value::Null));
    assert_eq!(game.app.count("realm_players").await, 1, "looking makes nobody a player");
}

#[tokio::test]
async fn a_hero_shops_walks_and_earns() {
    let game = Game::new().await;
    let ann = game.hero("Ann", "").await;
    ok(&ann, "!BUY clothrobe").await;
    ok(&ann, "move fields").await;
    game.pass(59).await;
    let before = see(&ann).await;
    assert_eq!((&before["me"]["coins"], &before["me"]["hero"]["xp_in"]), (&json!(5), &json!(1)));
    game.pass(1).await;
    let seen = &before["feed"][0]["id"];
    let after = ann.get(&format!("/api/v1/realm?after={seen}")).await.json();
    assert_eq!(
        (&after["me"]["hero"]["xp"], &after["me"]["hero"]["place"]),
        (&json!(19), &json!("Fields"))
    );
    assert_eq!(
        (each(&after["feed"], "kind"), each(&after["feed"], "is_private")),
        (json!(["round"]), json!([true]))
    );
    assert_eq!(each(&see(&game.app.visitor()).await["feed"], "kind"), json!(["birth"]));
    assert_eq!(say(&ann, "info").await["is_private"], true);
    game.books_balance().await;
}

#[tokio::test]
async fn a_fight_is_seen_answered_and_recorded() {
    let game = Game::new().await;
    let ann = game.hero("Ann", &format!(r#""level": 5, {SURE_WEAPON}"#)).await;
    let bob = game.hero("Bob", r#""level": 5"#).await;
    let attack = &see(&ann).await["me"]["near"][0]["actions"][0];
    ok(&ann, attack["text"].as_str().unwrap()).await;
    let fight = &see(&bob).await["me"]["fight"];
    assert_eq!(
        (&fight["headline"], &fight["must_answer"]),
        (&json!("Ann attacks you!"), &json!(true))
    );
    ok(&bob, fight["answers"][1]["action"]["text"].as_str().unwrap()).await;
    game.pass(20).await;

    let view = see(&bob).await;
    assert_eq!((&view["me"]["hero"], &view["me"]["coins"]), (&Value::Null, &json!(10)));
    assert_eq!(view["me"]["last_hero"]["fate"], "slain by Ann in Town");
    assert_eq!(
        (each(&view["top_kills"], "player"), each(&view["bounties"], "value")),
        (json!(["Ann"]), json!([100]))
    );
    refused(&bob, "create sir bob", "another name").await;
    game.books_balance().await;
}

#[tokio::test]
async fn sums_and_names_are_understood_or_clearly_refused() {
    let game = Game::new().await;
    let (ann, bob) = (game.hero("Ann", "").await, game.app.member("Bob").await);
    game.app.sql("update players set name = 'Old Bob' where name = 'Bob'").await;
    ok(&bob, "create Brom").await;
    game.fund(5000).await;
    for verb in ["give", "bounty"] {
        for (sum, cause) in [
            ("0", "at least 1"),
            ("-5", "at least 1"),
            ("9223372036854775808", "at most"),
            ("lots", "not a whole number"),
            ("5,011", "takes 5,011 piecoins"),
        ] {
            refused(&ann, &format!("{verb} {sum} Old Bob"), cause).await;
        }
    }
    refused(&ann, "give 1 Brom", "Nobody in the Realm is called").await;
    assert!(ok(&ann, "look brom").await.contains("Old Bob's Brom"));
    ok(&ann, "!give 1,000 @OldBob").await;
    assert_eq!(ok(&bob, "dough").await, "You have 6,010 piecoins.");
}

#[tokio::test]
async fn a_repeated_key_gets_the_first_answer_and_has_no_second_effect() {
    let game = Game::new().await;
    let (ann, bob) = (game.hero("Ann", "").await, game.hero("Bob", "").await);
    let first = ann.post_json(COMMANDS, json!({"text": "give 3 Bob", "key": "k"})).await.json();
    assert_eq!(
        ann.post_json(COMMANDS, json!({"text": "give 4 Bob", "key": "k"})).await.json(),
        first
    );
    bob.post_json(COMMANDS, json!({"text": "give 1 Ann", "key": "k"})).await.says("You give 1");
    assert_eq!(see(&ann).await["me"]["coins"], 8);
    for key in [String::new(), "k".repeat(101)] {
        ann.post_json(COMMANDS, json!({"text": "dough", "key": key}))
            .await
            .expect(422)
            .says("1 to 100");
    }
    ann.post_json(COMMANDS, json!({})).await.expect(422).says("text");
}

#[tokio::test]
async fn a_player_has_sixty_commands_a_minute() {
    let game = Game::new().await;
    let (ann, bob) = (game.app.member("Ann").await, game.app.member("Bob").await);
    for _ in 0..60 {
        say(&ann, "nonsense").await;
    }
    ann.post_json(COMMANDS, json!({"text": "dough"})).await.expect(429).says("Too many commands");
    ok(&bob, "dough").await;
    game.pass(60).await;
    ok(&ann, "dough").await;
}

#[tokio::test]
async fn a_crowd_is_counted_but_not_listed_and_the_hidden_are_neither() {
    let game = Game::new().await;
    let ann = game.hero("Ann", r#""level": 10"#).await;
    for n in 1..=20 {
        game.chat(&viewer(&n.to_string(), &format!("V{n}")), "!create Brom").await;
        game.change_hero(&format!("V{n}"), &format!(r#""level": {n}, "kills": {n}"#)).await;
    }
    game.change_hero("V20", r#""effects": {"invis": 9999999999}"#).await;
    game.change_hero("V19", r#""at": {"x": 6, "y": 0}"#).await;
    game.app.sql("update realm_players set awake_until = 0 where handle = 'V18'").await;

    let view = see(&ann).await;
    let peopled: Vec<_> = view["map"]["tiles"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|tile| tile["heroes"] != 0)
        .collect();
    assert_eq!((peopled.len(), &peopled[0]["heroes"]), (1, &json!(18)));
    assert_eq!(each(&peopled[0]["who"], "level"), json!([17, 16, 15, 14, 13]));
    assert_eq!(
        each(&view["me"]["near"], "level"),
        json!([10, 9, 11, 8, 12, 7, 13, 6, 14, 5, 15, 4])
    );
    assert!(!view.to_string().contains("Starfall"));
    let page = ok(&ann, "topkills 2").await;
    assert!(
        page.starts_with("Most kills: 6. V15, 15 kills") && page.ends_with("More: !topKills 3"),
        "{page}"
    );
    refused(&ann, "look Brom", "Nobody in the Realm is called").await;
}
