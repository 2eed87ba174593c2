//! Seeded junk for every route. Routes and field names are read from the server and its source, so a
//! new one is covered as soon as it exists.

use std::collections::BTreeSet;
use std::path::Path;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use reqwest::Method;
use serde_json::{Map, Value, json};

use crate::layers::source_under;
use crate::support::{Client, RunJson, TestApp};

const TRIES_A_ROUTE: usize = 12;
const AWKWARD: [&str; 22] = [
    "",
    " ",
    "0",
    "1",
    "2",
    "-1",
    "1e308",
    "2147483648",
    "9223372036854775807",
    "18446744073709551616",
    "true",
    "null",
    "0000-01-01",
    "9999-12-31",
    "'; --",
    "<b>",
    "%",
    "\\",
    "\r\n",
    "🔥\u{202e}é",
    "00000000-0000-0000-0000-000000000000",
    "{\"type\": \"attack\"}",
];

struct Junk {
    runner: TestRunner,
    /// Values that mean something here, so that a request can get past its first check.
    words: Vec<String>,
}

impl Junk {
    fn draw<S: Strategy>(&mut self, strategy: S) -> S::Value {
        strategy.new_tree(&mut self.runner).unwrap().current()
    }

    fn text(&mut self) -> String {
        let awkward = prop::sample::select(&AWKWARD[..]).prop_map(String::from);
        let scribble = prop::collection::vec(prop::char::range('\u{1}', char::MAX), 0..40);
        self.draw(prop_oneof![
            3 => prop::sample::select(self.words.clone()),
            4 => awkward.clone(),
            1 => scribble.prop_map(String::from_iter),
            1 => awkward.prop_map(|text| text.repeat(40)),
        ])
    }

    fn value(&mut self, names: &[String], depth: u8) -> Value {
        match self.draw(0..if depth == 0 { 4 } else { 6 }) {
            0 | 1 => json!(self.text()),
            2 | 3 => serde_json::from_str(&self.text()).unwrap_or(json!(1)),
            4 => json!([self.value(names, depth - 1), self.value(names, depth - 1)]),
            _ => self.object(names, depth - 1),
        }
    }

    fn object(&mut self, names: &[String], depth: u8) -> Value {
        let chosen = self.some_of(names).into_iter();
        chosen.map(|name| (name, self.value(names, depth))).collect::<Map<_, _>>().into()
    }

    fn pairs(&mut self, names: &[String]) -> Vec<(String, String)> {
        self.some_of(names).into_iter().map(|name| (name, self.text())).collect()
    }

    /// A few of them, or all.
    fn some_of(&mut self, names: &[String]) -> Vec<String> {
        let count = if self.draw(any::<bool>()) { names.len() } else { names.len().min(2) };
        self.draw(prop::sample::subsequence(names.to_vec(), count))
    }

    fn path(&mut self, route: &str) -> String {
        let fill = |part: &str| match part.starts_with('{') {
            true => url::form_urlencoded::byte_serialize(self.text().as_bytes()).collect(),
            false => part.to_owned(),
        };
        route.split('/').map(fill).collect::<Vec<_>>().join("/")
    }
}

fn quoted_after(source: &str, start: &str) -> BTreeSet<String> {
    source
        .split(start)
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('"')?.0.to_owned()))
        .collect()
}

fn keys(object: &Value) -> Vec<String> {
    object.as_object().map(|fields| fields.keys().cloned().collect()).unwrap_or_default()
}

/// An admin with a finished run, and a live one in each game.
async fn arrange(app: &TestApp) -> (Client, Junk, Vec<Value>) {
    let admin = app.admin("Root").await;
    app.member("Ada").await;
    let mut runs = vec![admin.die().await];
    for game in crate::games::GAMES {
        runs.push(admin.post_json("/api/v1/runs", json!({"game": game})).await.expect(201).json());
    }
    let known = ["Ada", "brannoc", "daily", "party", "2", "!create", "!give 1 Ada", "!move north"];
    let known = known.into_iter().chain(crate::games::GAMES);
    let words = known.chain(runs.iter().map(RunJson::id)).map(String::from).collect();
    (admin, Junk { runner: TestRunner::deterministic(), words }, runs)
}

async fn survives(client: &Client, request: reqwest::RequestBuilder) {
    let sent = request.try_clone().unwrap().build().unwrap();
    let body =
        String::from_utf8_lossy(sent.body().and_then(|body| body.as_bytes()).unwrap_or_default());
    let status = client.send(request).await.status;
    assert!(status < 500, "{status} for {} {} with {body}", sent.method(), sent.url());
}

#[tokio::test]
async fn every_api_route() {
    let app = TestApp::with(&[("EMBERWAKE_RATE_LIMIT", "off")]).await;
    let (admin, mut junk, _) = arrange(&app).await;
    let described = admin.get("/api/v1/openapi.json").await.json();
    let routes = described["paths"].as_object().unwrap();
    assert!(routes.len() >= 10);
    for (route, methods) in routes {
        for (method, operation) in methods.as_object().unwrap() {
            let schema = &operation["requestBody"]["content"]["application/json"]["schema"]["$ref"];
            let schema = schema.as_str().and_then(|link| described.pointer(&link[1..]));
            let fields = keys(schema.map_or(&Value::Null, |schema| &schema["properties"]));
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let parameters: Vec<_> =
                parameters.map(|one| one["name"].as_str().unwrap().into()).collect();
            for _ in 0..4 * TRIES_A_ROUTE {
                let request =
                    admin.request(method.to_uppercase().parse().unwrap(), &junk.path(route));
                let body = junk.object(&fields, 2).to_string();
                survives(&admin, request.query(&junk.pairs(&parameters)).body(body)).await;
            }
        }
    }
}

#[tokio::test]
async fn every_games_actions() {
    let app = TestApp::with(&[("EMBERWAKE_RATE_LIMIT", "off")]).await;
    let (admin, mut junk, runs) = arrange(&app).await;
    for mut run in runs {
        for _ in 0..10 * TRIES_A_ROUTE {
            let listed = run["actions"].as_array().unwrap().clone();
            if listed.is_empty() {
                break;
            }
            // A listed action, with one part spoilt.
            let mut action = junk.draw(prop::sample::select(listed))["action"].clone();
            let fields = [keys(&action), vec!["amount".into(), "steps".into()]].concat();
            action[junk.draw(prop::sample::select(fields.clone()))] = junk.value(&fields, 1);
            let reply = admin.act(&run, action.clone()).await;
            assert!(reply.status < 500, "{action}");
            if reply.status == 200 {
                run = reply.json();
            }
        }
    }
}

#[tokio::test]
async fn every_page_and_form() {
    let app = TestApp::with(&[("EMBERWAKE_RATE_LIMIT", "off")]).await;
    let (admin, mut junk, _) = arrange(&app).await;
    let mut routes = quoted_after(&source_under(Path::new("src")), ".route(\"");
    routes.extend(emberwake::internal::admin_paths().into_iter().map(String::from));
    let mut fields = quoted_after(&source_under(Path::new("templates")), " name=\"");
    fields.extend(
        ["login", "password", "username", "email", "page", "game", "day"].map(String::from),
    );
    let fields: Vec<_> = fields.into_iter().collect();
    assert!(routes.len() > 50 && fields.len() > 20);
    for route in routes.iter().filter(|route| !route.contains("logout")) {
        for _ in 0..TRIES_A_ROUTE / 2 {
            let page = admin.request(Method::GET, &junk.path(route)).query(&junk.pairs(&fields));
            survives(&admin, page).await;
            let form = admin.request(Method::POST, &junk.path(route)).form(&junk.pairs(&fields));
            survives(&admin, form).await;
        }
    }
}
