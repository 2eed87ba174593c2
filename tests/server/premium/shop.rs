//! A game that sells premium, with a confirmed player, Ada, and an admin, Root.

use time::Duration;

use crate::stripe_double::{Action, StripeDouble};
use crate::support::{Client, Mailbox, Reply, TestApp};

pub const CONFIRMATION: &str = "ada: Premium is yours";
pub const NO_MAIL: [&str; 0] = [];
pub const CREATE: &str = "POST /v1/checkout/sessions";

pub struct Shop {
    pub app: TestApp,
    pub stripe: StripeDouble,
    pub mailbox: Mailbox,
    pub ada: Client,
    pub root: Client,
}

impl Shop {
    pub async fn new() -> Self {
        let (stripe, mailbox) = (StripeDouble::start().await, Mailbox::new().await);
        let app = TestApp::with(&[&stripe.settings()[..], &mailbox.settings()].concat()).await;
        app.clock.set(app.clock.now().replace_nanosecond(0).unwrap());
        stripe.ledger().clock = app.clock.clone();
        stripe.ledger().webhook_url = Some(format!("{}/premium/webhook", app.url));
        let (ada, root) = (app.member("Ada").await, app.admin("Root").await);
        app.sql("update players set email_confirmed = true; delete from jobs").await;
        Self { app, stripe, mailbox, ada, root }
    }

    /// Starts another server of the same site, with these settings changed.
    pub async fn second_server(&self, changed: &[(&str, &str)]) -> String {
        let address = [("EMBERWAKE_PUBLIC_URL", self.app.url.as_str())];
        let settings = [changed, &address, &self.stripe.settings(), &self.mailbox.settings()];
        self.app.second_server(&settings.concat()).await
    }

    /// Takes Ada to Stripe, and gives her session's id.
    pub async fn check_out(&self) -> String {
        self.ada.buy().await.session()
    }

    /// Ada pays, and the game hears of it and mails her.
    pub async fn purchase(&self) -> String {
        let session = self.check_out().await;
        self.announce(&session, Action::Pay).await;
        assert_eq!(self.mail().await, [CONFIRMATION]);
        session
    }

    /// Its events are held back.
    #[track_caller]
    pub fn happen(&self, session: &str, action: Action) {
        assert!(self.stripe.ledger().perform(session, action), "Stripe does not allow {action:?}");
    }

    /// Its events, and any held back, are delivered.
    pub async fn announce(&self, session: &str, action: Action) {
        self.happen(session, action);
        assert!(self.stripe.flush().await, "a webhook failed");
    }

    /// One of the addresses that Stripe was given, such as `success_url`.
    pub fn path(&self, session: &str, parameter: &str) -> String {
        let url = self.stripe.ledger().session(session).unwrap().parameters[parameter].clone();
        url.strip_prefix(&self.app.url).unwrap().to_owned()
    }

    pub async fn come_back(&self, session: &str) -> Reply {
        self.ada.get(&self.path(session, "success_url")).await
    }

    pub async fn has_premium(&self) -> bool {
        self.app.count("players where name = 'Ada' and premium").await == 1
    }

    /// Does the due jobs, and gives each new letter as `ada: Subject`.
    pub async fn mail(&self) -> Vec<String> {
        let letters = self.mailbox.collect(&self.app).await.into_iter();
        letters
            .map(|mail| format!("{}: {}", mail.to.replace("@example.com", ""), mail.subject))
            .collect()
    }

    pub async fn mail_after(&self, wait: Duration) -> Vec<String> {
        self.app.clock.advance(wait);
        self.mail().await
    }

    pub fn calls(&self, call: &str) -> usize {
        self.stripe.ledger().calls.iter().filter(|line| line.starts_with(call)).count()
    }

    pub fn sessions(&self) -> usize {
        self.stripe.ledger().sessions.len()
    }

    pub async fn orders_page(&self) -> Reply {
        self.root.get("/admin/orders").await.expect(200)
    }
}

impl Client {
    pub async fn buy(&self) -> Reply {
        self.post_form("/premium/checkout", &[]).await
    }
}

impl Reply {
    /// The id of the session whose pay page this leads to.
    #[track_caller]
    pub fn session(self) -> String {
        let reply = self.expect(303);
        reply.header("location").split_once("/c/pay/").expect("a pay page").1.to_owned()
    }
}
