//! Behind a proxy: whose headers are believed, the cookie, and links.

use std::fs;

use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::json;

use crate::stripe_double::StripeDouble;
use crate::support::{Client, Mailbox, Nginx, PASSWORD, Program, Reply, RunJson, TestApp, until};

const NO_PUBLIC_URL: (&str, &str) = ("EMBERWAKE_PUBLIC_URL", "");
const HTTPS: (&str, &str) = ("x-forwarded-proto", "https");

async fn send(client: &Client, method: Method, path: &str, headers: &[(&str, &str)]) -> Reply {
    let request = client.request(method, path);
    client.send(headers.iter().fold(request, |it, (name, value)| it.header(*name, *value))).await
}

fn cookies(reply: &Reply) -> Vec<&str> {
    reply.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap()).collect()
}

#[tokio::test]
async fn strangers_behind_nginx_lock_out_only_themselves() {
    let app = TestApp::new().await;
    app.admin("Root").await;
    let proxy = Nginx::in_front_of(&app.url).await;
    let stranger = proxy.browser(2);
    for nth in 0..=60 {
        let request = (stranger.request(Method::POST, "/login"))
            .header("x-forwarded-for", format!("198.51.100.{nth}"))
            .form(&[("login", format!("Nobody{nth}").as_str()), ("password", PASSWORD)]);
        stranger.send(request).await.expect(if nth < 60 { 422 } else { 429 });
    }
    proxy.browser(3).log_in("Root").await.expect(303);
}

#[tokio::test]
async fn only_a_trusted_proxy_names_the_address_and_scheme_and_nobody_the_host() {
    for (proxies, is_trusted) in [("", true), ("none", false), ("10.0.0.0/8", false)] {
        let app = TestApp::with(&[NO_PUBLIC_URL, ("EMBERWAKE_TRUSTED_PROXIES", proxies)]).await;
        for address in ["198.51.100.1", "198.51.100.2"] {
            let forged = [
                HTTPS,
                ("x-forwarded-for", address),
                ("x-real-ip", address),
                ("forwarded", &format!("for={address};proto=https;host=forged.test")),
                ("x-forwarded-host", "forged.test"),
                ("host", "forged.test"),
            ];
            let guest = app.visitor();
            let reply = send(&guest, Method::POST, "/api/v1/guest", &forged).await.expect(201);
            assert_eq!(reply.header("set-cookie").contains("Secure"), is_trusted);
            let counted_twice = app.count("throttles where attempts = 2").await == 1;
            assert_eq!(counted_twice, !is_trusted && address.ends_with('2'));
            let path = guest.start_run().await.page_path();
            let page = send(&guest, Method::GET, &path, &forged).await;
            page.says(&format!(r#"value="{path}""#)).lacks("forged.test").lacks("127.0.0.1");
        }
    }
}

#[tokio::test]
async fn a_guest_moves_to_the_secure_cookie_and_a_logout_removes_it() {
    let app = TestApp::new().await;
    let secure = app.second_server(&[("EMBERWAKE_PUBLIC_URL", "https://game.test")]).await;
    let guest = app.guest().await;
    let run = guest.start_run().await;
    let home = guest.get("/").await.text;
    let asset = home.split('"').find(|word| word.starts_with("/static/")).unwrap();
    for (url, headers) in [(&secure, &[][..]), (&app.url, &[HTTPS])] {
        let browser = guest.copy_to(url);
        assert!(cookies(&send(&browser, Method::GET, asset, headers).await).is_empty());
        let reply = send(&browser, Method::GET, &run.page_path(), headers).await.expect(200);
        let [moved, removed] = cookies(&reply)[..] else { panic!("{reply:?}") };
        assert!(moved.starts_with("__Host-emberwake=") && moved.contains("; Secure"), "{moved}");
        assert!(removed.starts_with("emberwake=;") && removed.contains("Max-Age=0"), "{removed}");
        assert_eq!(browser.get("/api/v1/runs").await.json()["runs"][0]["id"], run["id"]);
    }

    let ada = Client::new(&secure);
    ada.sign_up("Ada").await.expect(303);
    let reply = ada.post_form("/logout", &[]).await;
    for part in ["__Host-emberwake=;", "; Secure", "; Path=/", "; Max-Age=0"] {
        assert!(reply.header("set-cookie").contains(part), "{reply:?}");
    }
}

#[tokio::test]
async fn a_secure_login_cannot_be_planted_in_the_plain_cookie() {
    let app = TestApp::with(&[("EMBERWAKE_PUBLIC_URL", "https://game.test")]).await;
    let reply = app.visitor().sign_up("Ada").await.expect(303);
    let secure = reply.header("set-cookie").split(';').next().unwrap();
    for (cookie, status) in [(secure, 200), (secure.strip_prefix("__Host-").unwrap(), 401)] {
        let request = reqwest::Client::builder().no_proxy().build().unwrap();
        let request = request.get(format!("{}/api/v1/runs", app.url)).header("cookie", cookie);
        assert_eq!(request.send().await.unwrap().status(), status);
    }
}

#[tokio::test]
async fn any_sign_of_another_machine_ends_links_to_this_one() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let path = guest.start_run().await.page_path();
    let own_form = [("origin", "https://game.test"), ("sec-fetch-site", "same-origin")];
    for (headers, is_local) in [
        (&[("host", "localhost:8080")][..], true),
        (&[("origin", "https://other.test"), ("sec-fetch-site", "cross-site")], true),
        (&[("host", "192.168.1.5:8080")], false),
        (&[("x-real-ip", "198.51.100.1")], false),
        (&own_form, false),
    ] {
        fs::remove_file(app.app.site.settings.data_dir.join("reached-from-outside")).ok();
        let browser = guest.copy_to(&app.second_server(&[NO_PUBLIC_URL]).await);
        let page = send(&browser, Method::GET, &path, headers).await;
        assert_eq!(page.text.contains("http://127.0.0.1"), is_local, "{headers:?}");
    }
}

#[tokio::test]
async fn mail_and_checkout_work_locally_and_wait_for_a_public_url_once_others_come() {
    let (stripe, mailbox) = (StripeDouble::start().await, Mailbox::new().await);
    let program = Program::new().set_all(&stripe.settings()).set_all(&mailbox.settings());
    let (mut server, stored) = (program.serve(), program.database().await);
    let [ada, bea] = [(); 2].map(|()| Client::new(&server.url));
    for (browser, name) in [(&ada, "Ada"), (&bea, "Bea")] {
        browser.sign_up(name).await.expect(303);
        let link = mailbox.next().await.links.remove(0);
        browser.post_form(link.strip_prefix(&server.url).unwrap(), &[]).await.expect(303);
    }
    let session = ada.buy().await.session();
    let back = stripe.ledger().session(&session).unwrap().parameters["success_url"].clone();
    assert!(back.starts_with(&server.url), "{back}");

    send(&bea, Method::GET, "/", &[("x-forwarded-for", "198.51.100.1")]).await;
    bea.buy().await.expect(503);
    assert_eq!(stripe.ledger().sessions.len(), 1);
    bea.post_form("/forgot", &[("login", "Bea")]).await.expect(303);
    let held = "select count(*) from jobs where last_error like '%set EMBERWAKE_PUBLIC_URL%'";
    until("the mail was held", async || stored.ask(held).await == "1").await;

    server.stop(Signal::SIGTERM);
    stored.execute("update jobs set run_at = now(), last_error = null").await;
    server = program.serve();
    until("it was held after a restart", async || stored.ask(held).await == "1").await;
    server.stop(Signal::SIGTERM);
    assert_eq!(program.log().matches("mailed links and payments are on hold").count(), 2);

    stored.execute("update jobs set run_at = now()").await;
    let program = program.set("EMBERWAKE_PUBLIC_URL", "https://game.test");
    let _server = program.serve();
    assert!(mailbox.next().await.links[0].starts_with("https://game.test/reset/"));
}

#[tokio::test]
async fn a_queued_link_follows_the_site_to_its_public_url() {
    let mailbox = Mailbox::new().await;
    let address = [("EMBERWAKE_PUBLIC_URL", "https://game.test")];
    let app = TestApp::with(&[&address[..], &mailbox.settings()].concat()).await;
    let link = json!({"label": "See", "url": "http://127.0.0.1:8080/admin/orders?q=7"});
    let mail = json!({"to": "ada@example.com", "subject": "Hi", "paragraphs": [], "link": link});
    let job = format!(
        "insert into jobs (kind, payload, run_at, created_at) values ('mail', '{mail}', now(), now())"
    );
    app.sql(&job).await;
    assert_eq!(mailbox.only(&app).await.links, ["https://game.test/admin/orders?q=7"]);
}

#[test]
fn a_server_on_all_addresses_has_no_link_of_its_own() {
    let mut settings = emberwake::internal::Settings::read(Some("data".into()), |_| None).unwrap();
    assert_eq!(settings.absolute_link("/play").unwrap(), "http://127.0.0.1:8080/play");
    settings.listening_on = "0.0.0.0:8080".parse().unwrap();
    assert!(settings.absolute_link("/play").is_err());
}

#[test]
fn compose_publishes_on_loopback_and_has_no_password() {
    let compose = fs::read_to_string("compose.yaml").unwrap();
    let lines: Vec<_> = compose.lines().map(str::trim).filter(|it| !it.starts_with('#')).collect();
    let published = lines.windows(2).filter(|pair| pair[0] == "ports:").map(|pair| pair[1]);
    assert_eq!(published.collect::<Vec<_>>(), [r#"- "127.0.0.1:8080:8080""#]);
    assert!(lines.contains(&"network_mode: none") && !lines.concat().contains("PASSWORD"));
}
