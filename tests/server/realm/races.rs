use futures_util::future::join_all;
use serde_json::json;
use time::Duration;

use super::{COMMANDS, Game, say, see, viewer};

const NO_LIMIT: [(&str, &str); 1] = [("EMBERWAKE_RATE_LIMIT", "off")];
const NAMES: [&str; 4] = ["Ann", "Bob", "Cat", "Dan"];

#[tokio::test]
async fn coins_sent_every_way_at_once_through_two_servers_are_neither_made_nor_lost() {
    let game = Game::with(&NO_LIMIT).await;
    game.edit(|world| (world.numbers.steal_cooldown, world.numbers.steal_percent) = (0, 50)).await;
    let second = game.app.second_server(&NO_LIMIT).await;
    let mut clients = Vec::new();
    for name in NAMES {
        let client = game.hero(name, r#""level": 9, "specials": {"steal": 0}"#).await;
        clients.push([client.copy_to(&second), client]);
    }
    game.fund(990).await;

    let mut commands = Vec::new();
    for (me, servers) in clients.iter().enumerate() {
        for (other, client) in (1..4)
            .flat_map(|step| servers.iter().map(move |client| (NAMES[(me + step) % 4], client)))
        {
            for text in [
                format!("give 400 {other}"),
                format!("bounty 90 {other}"),
                format!("steal {other}"),
                "buy potion of strength".into(),
                format!("give 1,000 @{other}"),
            ] {
                commands.push(async move { (say(client, &text).await["ok"] == true, text) });
            }
        }
    }
    let answers = join_all(commands).await;
    let done = |verb: &str| {
        answers.iter().filter(|(ok, text)| *ok && text.starts_with(verb)).count() as i64
    };
    assert!(["give", "bounty", "steal", "buy"].map(done).iter().all(|times| *times > 0));
    assert!(answers.iter().any(|(ok, _)| !ok), "purses ran dry");
    assert_eq!(game.number("select sum(bounty) from realm_players").await, 90 * done("bounty"));
    assert_eq!(
        game.number("select sum(coins + bounty) from realm_players").await,
        4000 - 40 * done("buy")
    );
    game.books_balance().await;
}

#[tokio::test]
async fn the_same_coins_and_the_same_key_are_spent_once() {
    let game = Game::new().await;
    let (ann, bob) = (game.hero("Ann", "").await, game.hero("Bob", "").await);
    let second = game.app.second_server(&[]).await;
    let (anns, bobs) = ([ann.copy_to(&second), ann.clone()], [bob.copy_to(&second), bob.clone()]);
    let spent = join_all(anns.iter().cycle().take(8).map(|ann| say(ann, "give 10 Bob"))).await;
    assert_eq!(spent.iter().filter(|answer| answer["ok"] == true).count(), 1);
    let keyed = json!({"text": "give 1 Ann", "key": "once"});
    let replies =
        join_all(bobs.iter().cycle().take(8).map(|bob| bob.post_json(COMMANDS, keyed.clone())))
            .await;
    assert!(replies.iter().all(|reply| reply.text.contains("have 19 left")));
    assert_eq!(see(&ann).await["me"]["coins"], 1);
}

#[tokio::test]
async fn with_several_workers_each_timer_fires_once() {
    let game = Game::new().await;
    game.chat(&viewer("1", "Ann"), "!create Brom").await;
    game.chat(&viewer("1", "Ann"), "!move fields").await;
    game.app
        .sql(
            "insert into realm_players (twitch_id, handle, awake_until, record, hero)
             select 'copy' || n, 'V' || n, awake_until, record, hero from realm_players, generate_series(1, 449) n",
        )
        .await;
    game.app.clock.advance(Duration::MINUTE);
    for worker in join_all((0..4).map(|_| game.app.app.realm.run_timers())).await {
        worker.unwrap();
    }
    assert_eq!(game.app.count("realm_players where hero -> 'xp' = '19'").await, 450);
    assert_eq!(game.app.count("realm_ledger where reason = 'monsters'").await, 450);
    game.books_balance().await;
}

#[tokio::test]
async fn a_newcomer_who_arrives_twice_at_once_is_one_player() {
    let game = Game::new().await;
    let (ann, eve) = (game.app.member("Ann").await, viewer("1", "Eve"));
    tokio::join!(
        join_all((0..4).map(|_| say(&ann, "create Brom"))),
        join_all((0..4).map(|_| game.chat(&eve, "!dough")))
    );
    assert_eq!(game.number("select sum(coins) from realm_players").await, 20);
    assert_eq!(game.app.count("realm_feed where kind = 'birth'").await, 1);
}
