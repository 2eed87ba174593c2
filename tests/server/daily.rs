//! The daily run.

use serde_json::{Value, json};
use time::macros::datetime;
use time::{Duration, OffsetDateTime};
use tokio::task::JoinSet;

use crate::support::{Client, PASSWORD, Program, Reply, RunJson, TestApp};

const LAST_SECOND: OffsetDateTime = datetime!(2027-03-05 23:59:59 UTC);

async fn try_daily(client: &Client) -> Reply {
    client.post_json("/api/v1/runs", json!({"variant": "daily"})).await
}

async fn on_board(app: &TestApp, query: &str) -> Vec<Value> {
    let board = app.visitor().get(&format!("/api/v1/leaderboard?{query}")).await.expect(200).json();
    board["entries"].as_array().unwrap().iter().map(|place| place["run"].clone()).collect()
}

async fn app_at(moment: OffsetDateTime) -> TestApp {
    let app = TestApp::new().await;
    app.clock.set(moment);
    app
}

#[tokio::test]
async fn the_same_choices_meet_the_same_road_even_after_a_codex_edit() {
    let app = app_at(LAST_SECOND).await;
    let (ada, bea) = (app.member("Ada").await, app.member("Bea").await);
    let hers = ada.play_to_death(try_daily(&ada).await.expect(201).json()).await;
    app.sql("insert into codex_revisions (id, entries, created_at) values (2, '[]', now())").await;
    let theirs = bea.play_to_death(try_daily(&bea).await.expect(201).json()).await;
    assert_eq!((&hers["view"], &hers["version"]), (&theirs["view"], &theirs["version"]));
    assert_eq!(on_board(&app, "variant=daily").await.len(), 2);
    assert!(on_board(&app, "variant=standard").await.is_empty());
}

#[tokio::test]
async fn the_seed_does_not_follow_from_the_date() {
    let mut seeds = Vec::<Vec<u8>>::new();
    for _ in 0..2 {
        let app = app_at(LAST_SECOND).await;
        try_daily(&app.member("Ada").await).await.expect(201);
        seeds.push(sqlx::query_scalar("select seed from runs").fetch_one(&app.db).await.unwrap());
    }
    assert_ne!(seeds[0], seeds[1]);
}

#[tokio::test]
async fn there_is_one_daily_and_one_try_either_side_of_midnight_utc_in_any_zone() {
    let east = datetime!(2027-03-06 13:59:59 +14);
    let west = datetime!(2027-03-05 11:59:59 -12);
    for (last_second, zone) in [(east, "Pacific/Kiritimati"), (west, "Etc/GMT+12")] {
        let app = app_at(last_second).await;
        app.sql(&format!("do $$ begin execute format('alter database %I set timezone = %L', current_database(), '{zone}'); end $$")).await;
        let elsewhere = app.second_server(&[]).await;
        let mut first_tries = JoinSet::new();
        for (name, server) in [("Ada", &app.url), ("Bea", &elsewhere), ("Cy", &elsewhere)] {
            let player = app.member(name).await.copy_to(server);
            first_tries.spawn(async move { (try_daily(&player).await.expect(201).json(), player) });
        }
        let players = first_tries.join_all().await;
        for (run, player) in &players {
            player.post_json(&format!("{}/abandon", run.api_path()), json!({})).await.expect(200);
            try_daily(player).await.expect(409).says("today's try");
        }
        app.clock.advance(Duration::SECOND);
        let player = &players[0].1;
        player.play_to_death(try_daily(player).await.expect(201).json()).await;
        app.clock.advance(Duration::DAY - Duration::SECOND);
        try_daily(player).await.expect(409);

        assert_eq!(app.count("runs where day = '2027-03-05'").await, 3);
        assert_eq!(app.count("runs where day = '2027-03-06'").await, 1);
        assert_eq!(app.count("(select distinct seed from runs) as seeds").await, 2);
    }
}

#[tokio::test]
async fn the_binary_keeps_to_utc_whatever_its_time_zone() {
    // At any moment, one of these two has another date than UTC.
    for zone in ["<+14>-14", "<-12>12"] {
        let program = Program::new().set("TZ", zone);
        let server = program.serve();
        let player = Client::new(&server.url);
        player
            .post_form(
                "/signup",
                &[("username", "Ada"), ("email", "a@example.com"), ("password", PASSWORD)],
            )
            .await
            .expect(303);
        let today = || OffsetDateTime::now_utc().date();
        let (before, page, after) = (today(), player.get("/daily").await, today());
        assert!([before, after].iter().any(|day| page.text.contains(&format!(
            ">{} {} {}:",
            day.day(),
            day.month(),
            day.year()
        ))));
    }
}

#[tokio::test]
async fn it_takes_a_confirmed_account_with_premium() {
    let mail = [
        ("SMTP_URL", "smtp://127.0.0.1"),
        ("EMBERWAKE_MAIL_FROM", "game@example.com"),
        ("EMBERWAKE_PAYWALL", "on"),
    ];
    // No job is run, so no mail is sent.
    let app = TestApp::with(&mail).await;
    let (guest, ada) = (app.guest().await, app.member("Ada").await);
    for (premium, confirmed, advice) in
        [(false, true, "comes with premium"), (true, false, "Confirm your address")]
    {
        app.sql(&format!("update players set premium = {premium}, email_confirmed = {confirmed}"))
            .await;
        try_daily(&ada).await.expect(403);
        ada.get("/daily").await.says(advice);
    }
    app.sql("update players set premium = true, email_confirmed = true").await;
    try_daily(&guest).await.expect(403);
    try_daily(&ada).await.expect(201);
}

#[tokio::test]
async fn nobody_else_sees_it_until_its_board_closes() {
    let app = app_at(LAST_SECOND).await;
    let (ada, bea) = (app.member("Ada").await, app.member("Bea").await);
    let run = try_daily(&ada).await.json();
    bea.get(&run.api_path()).await.expect(403);
    let run = ada.play_to_death(run).await;
    let killer = format!("slain by {}", &run["view"]["enemy"]["name"].as_str().unwrap()[..3]);
    let views = [run.api_path(), run.page_path(), format!("{}/replay", run.page_path())];
    let seeds = [format!("{}/export", run.api_path()), format!("{}/challenge", run.page_path())];
    let lists = ["/leaderboard?day=2027-03-05", "/players/Ada"];
    let closing = LAST_SECOND + Duration::hours(3) + Duration::SECOND;
    for (now, status, is_over) in [
        (LAST_SECOND, 403, false),
        (LAST_SECOND + Duration::SECOND, 403, false),
        (closing - Duration::SECOND, 403, false),
        (closing, 200, true),
    ] {
        app.clock.set(now);
        for path in &views {
            ada.get(path).await.expect(200);
            bea.get(path).await.expect(status);
        }
        for path in &seeds {
            ada.get(path).await.expect(status);
        }
        for path in lists {
            assert_eq!(bea.get(path).await.says("Ada").text.contains(&killer), is_over, "{path}");
        }
        let challenge =
            app.guest().await.post_json("/api/v1/runs", json!({"challenge": run.id()})).await;
        challenge.expect(if is_over { 201 } else { 403 });
    }
}

#[tokio::test]
async fn a_profile_does_not_tell_how_far_a_secret_run_went() {
    let app = app_at(LAST_SECOND).await;
    let (ada, bea) = (app.member("Ada").await, app.member("Bea").await);
    ada.play_to_death(ada.start_run().await).await;
    let run = try_daily(&ada).await.json();
    let went_far = "update runs set progress = 777 where day is not null";
    app.sql(went_far).await;
    bea.get("/players/Ada").await.lacks("777 wins");
    ada.play_to_death(run).await;
    app.sql(went_far).await;
    app.clock.advance(Duration::hours(3));
    ada.get("/profile").await.says("777 wins");
    bea.get("/players/Ada").await.lacks("777 wins");
    app.clock.advance(Duration::SECOND);
    bea.get("/players/Ada").await.says("777 wins");
}

#[tokio::test]
async fn a_run_belongs_to_the_day_that_it_began_and_its_seed_stays_secret_while_it_can_rank() {
    let app = app_at(LAST_SECOND).await;
    let mut runs = Vec::new();
    for name in ["Ada", "Bea"] {
        let player = app.member(name).await;
        runs.push((try_daily(&player).await.json(), player));
    }
    let [(prompt, ada), (late, bea)] = &runs[..] else { unreachable!() };
    app.clock.advance(Duration::HOUR);
    ada.play_to_death(prompt.clone()).await;
    let export = format!("{}/export", prompt.api_path());
    ada.get(&export).await.expect(403);

    app.clock.advance(Duration::hours(3));
    ada.get(&export).await.expect(200);
    bea.play_to_death(late.clone()).await;
    bea.get(&late.page_path()).await.says("after its board had closed");
    assert_eq!(on_board(&app, "day=2027-03-05").await, [prompt["id"].clone()]);
    assert!(on_board(&app, "variant=daily").await.is_empty());
    ada.get("/leaderboard?variant=daily").await.says("day=2027-03-05");
    for day in ["2027-03-07", "yesterday", "2027-02-30", "-9999-01-01"] {
        ada.get(&format!("/api/v1/leaderboard?day={day}")).await.expect(400).says("day must be");
    }
}
