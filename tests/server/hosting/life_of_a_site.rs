//! One database, from no settings to live payments and a restore. No step loses what came before.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::backup::{back_up, restore};
use crate::stripe_double::{Action, StripeDouble};
use crate::support::{Client, Mailbox, Nginx, Program, RunJson, Server};

struct Site {
    program: Program,
    server: Server,
    proxy: Nginx,
    mailbox: Mailbox,
    stripe: StripeDouble,
    accounts: Vec<&'static str>,
    /// Each in the browser that it was begun in.
    heroes: Vec<(Client, Value)>,
    scores: Vec<Value>,
    buyers: Vec<Client>,
}

impl Site {
    fn outsider(&self) -> Client {
        self.proxy.browser(2)
    }

    async fn restart_with(&mut self, settings: &[(&str, &str)]) {
        self.server.stop(Signal::SIGTERM);
        self.program = std::mem::replace(&mut self.program, Program::new()).set_all(settings);
        self.server = self.program.serve_on(self.server.url.trim_start_matches("http://"));
        self.assert_nothing_is_lost().await;
    }

    async fn assert_nothing_is_lost(&self) {
        for name in &self.accounts {
            self.outsider().log_in(name).await.expect(303);
        }
        for (browser, hero) in &self.heroes {
            browser.get(&hero.page_path()).await.expect(200);
            let live = browser.get("/api/v1/runs").await.expect(200).json()["runs"][0].clone();
            assert_eq!((&live["id"], &live["view"]["hero"]), (&hero["id"], &hero["view"]["hero"]));
            assert_ne!(live["actions"], json!([]));
        }
        let board = self.outsider().get("/api/v1/leaderboard").await.json();
        for run in &self.scores {
            let is_listed =
                |entry: &Value| entry["run"] == run["id"] && entry["score"] == run["score"];
            assert!(board["entries"].as_array().unwrap().iter().any(is_listed), "{board}");
        }
        for buyer in &self.buyers {
            buyer.get("/profile").await.says("Premium account");
        }
    }

    async fn sign_up(&mut self, browser: Client, name: &'static str) -> Client {
        browser.sign_up(name).await.expect(303);
        self.accounts.push(name);
        browser
    }

    async fn sign_up_and_confirm(&mut self, name: &'static str) -> Client {
        let browser = self.sign_up(self.outsider(), name).await;
        browser.post_form(&self.open_mail("Confirm").await, &[]).await.expect(303);
        browser
    }

    async fn raise_hero(&mut self, browser: &Client, level: u64) {
        let has_grown = |run: &Value| {
            run["status"] == "live"
                && run["view"]["phase"] == "fight"
                && run["view"]["hero"]["level"] == level
        };
        let hero = browser.play_well_until(browser.start_run().await, has_grown).await;
        self.heroes.push((browser.clone(), hero));
    }

    /// Opens the next mail's link from outside, and gives its path.
    async fn open_mail(&self, subject: &str) -> String {
        let mail = self.mailbox.next().await;
        assert!(mail.subject.starts_with(subject), "{mail:?}");
        let path = mail.links[0].strip_prefix(&self.proxy.url).expect("the public address");
        self.outsider().get(path).await.expect(200);
        path.to_owned()
    }

    async fn buy(&self, browser: &Client) {
        let session = browser.buy().await.session();
        assert!(self.stripe.ledger().perform(&session, Action::Pay));
        assert!(self.stripe.flush().await);
        let back =
            self.stripe.ledger().session(&session).unwrap().parameters["success_url"].clone();
        browser.get(back.strip_prefix(&self.proxy.url).unwrap()).await.says("Premium is yours");
        self.open_mail("Premium is yours").await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_step_keeps_every_account_guest_hero_score_and_purchase() {
    let (program, stripe) = (Program::new(), StripeDouble::start().await);
    let server = program.serve();
    stripe.ledger().webhook_url = Some(format!("{}/premium/webhook", server.url));
    let mut site = Site {
        proxy: Nginx::in_front_of(&server.url).await,
        mailbox: Mailbox::new().await,
        stripe: stripe.clone(),
        program,
        server,
        accounts: Vec::new(),
        heroes: Vec::new(),
        scores: Vec::new(),
        buyers: Vec::new(),
    };

    // With no settings.
    let ada = site.sign_up(Client::new(&site.server.url), "Ada").await;
    site.scores.push(ada.die().await);
    site.raise_hero(&ada, 1).await;
    let guest = Client::new(&site.server.url);
    guest.post_json("/api/v1/guest", json!({})).await.expect(201);
    site.raise_hero(&guest, 3).await;

    // Behind HTTPS, and then with its public address.
    for (browser, _) in &mut site.heroes {
        *browser = site.proxy.browser(3).with_cookie_of(browser);
    }
    site.assert_nothing_is_lost().await;
    let bea = site.sign_up(site.outsider(), "Bea").await;
    site.scores.push(bea.die().await);
    let public_url = site.proxy.url.clone();
    site.restart_with(&[("EMBERWAKE_PUBLIC_URL", &public_url)]).await;

    // With mail.
    let mail = site.mailbox.settings().map(|(name, value)| (name.to_owned(), value.to_owned()));
    site.restart_with(&mail.each_ref().map(|(name, value)| (name.as_str(), value.as_str()))).await;
    site.outsider().post_form("/forgot", &[("login", "Ada")]).await.expect(303);
    site.open_mail("Reset").await;
    let cy = site.sign_up_and_confirm("Cy").await;
    site.scores.push(cy.die().await);

    // With Stripe's test keys, and then its live ones.
    site.restart_with(&stripe.settings()).await;
    site.buy(&cy).await;
    site.restart_with(&stripe.live_settings()).await;
    cy.get("/profile").await.lacks("Premium account");
    let di = site.sign_up_and_confirm("Di").await;
    site.buy(&di).await;
    site.scores.push(di.die().await);
    site.raise_hero(&di, 1).await;
    site.buyers.push(di);

    // Backed up, emptied by mistake, and restored.
    let (backup, stored) = (back_up(&site.program), site.program.database().await);
    site.server.stop(Signal::SIGTERM);
    stored.execute("delete from orders; delete from players").await;
    restore(&site.program, &backup, &["--overwrite"]).succeeds();
    site.server = site.program.serve_on(site.server.url.trim_start_matches("http://"));
    site.assert_nothing_is_lost().await;
    site.sign_up_and_confirm("Eve").await;
    for (browser, hero) in &site.heroes {
        browser.act(&browser.read(hero).await, json!({"type": "attack"})).await.expect(200);
    }
}
