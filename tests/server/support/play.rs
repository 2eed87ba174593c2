//! Playing through the API. A run is its JSON.

use serde_json::{Value, json};

use super::{Client, Reply};

const MAX_ACTIONS: usize = 5000;

impl Client {
    pub async fn start_run(&self) -> Value {
        self.post_json("/api/v1/runs", json!({"game": "gauntlet"})).await.expect(201).json()
    }

    pub async fn read(&self, run: &Value) -> Value {
        self.get(&run.api_path()).await.expect(200).json()
    }

    pub async fn act(&self, run: &Value, action: Value) -> Reply {
        let turn = json!({"version": run["version"], "action": action});
        self.post_json(&format!("{}/actions", run.api_path()), turn).await
    }

    /// Follows the page's nudge in a fight, and otherwise takes the first action.
    pub async fn play_well_until(&self, run: Value, done: impl Fn(&Value) -> bool) -> Value {
        let nudged = |run: &Value| {
            let urgent = run["view"]["moves"]
                .as_array()
                .unwrap()
                .iter()
                .find(|option| option["urgent"] == true);
            urgent.unwrap_or(&run["actions"][0])["action"].clone()
        };
        self.play(run, nudged, done).await
    }

    pub async fn die(&self) -> Value {
        self.play_to_death(self.start_run().await).await
    }

    /// Only ever guards, which cannot win for long.
    pub async fn play_to_death(&self, run: Value) -> Value {
        self.play(run, Self::losing_action, |run| run["status"] == "ended").await
    }

    fn losing_action(run: &Value) -> Value {
        let is_fighting = run["view"]["phase"] == "fight";
        if is_fighting { json!({"type": "guard"}) } else { run["actions"][0]["action"].clone() }
    }

    /// Starts again whenever the hero dies before `done`.
    async fn play(
        &self,
        mut run: Value,
        choose: impl Fn(&Value) -> Value,
        done: impl Fn(&Value) -> bool,
    ) -> Value {
        for _ in 0..MAX_ACTIONS {
            if done(&run) {
                return run;
            }
            run = match run["status"].as_str() {
                Some("live") => self.act(&run, choose(&run)).await.expect(200).json(),
                _ => self.start_run().await,
            };
        }
        panic!("the run never got there: {run}");
    }
}

pub trait RunJson {
    fn id(&self) -> &str;

    fn page_path(&self) -> String {
        format!("/runs/{}", self.id())
    }

    fn api_path(&self) -> String {
        format!("/api/v1/runs/{}", self.id())
    }
}

impl RunJson for Value {
    fn id(&self) -> &str {
        self["id"].as_str().unwrap()
    }
}
