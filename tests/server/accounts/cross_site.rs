//! Cookies, and writes from other sites.

use reqwest::Method;
use serde_json::json;

use crate::support::TestApp;

#[tokio::test]
async fn on_https_the_cookie_is_secure() {
    let app = TestApp::with(&[("EMBERWAKE_PUBLIC_URL", "https://game.example")]).await;
    let reply = app.visitor().post_json("/api/v1/guest", json!({})).await;
    assert!(
        reply.header("set-cookie").starts_with("__Host-")
            && reply.header("set-cookie").contains("Secure")
    );
}

#[tokio::test]
async fn cross_site_writes_are_refused() {
    let app = TestApp::new().await;
    let cases: [(&[(&str, &str)], u16); 7] = [
        (&[], 201),
        (&[("sec-fetch-site", "same-origin")], 201),
        (&[("origin", &app.url)], 201),
        (&[("sec-fetch-site", "cross-site"), ("origin", &app.url)], 403),
        (&[("sec-fetch-site", "same-site")], 403),
        (&[("origin", "https://elsewhere.example")], 403),
        (&[("origin", "null")], 403),
    ];
    for (headers, status) in cases {
        let client = app.visitor();
        let request = client.request(Method::POST, "/api/v1/guest");
        client
            .send(
                headers
                    .iter()
                    .fold(request, |request, (name, value)| request.header(*name, *value)),
            )
            .await
            .expect(status);
    }
}
