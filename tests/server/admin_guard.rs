//! Nobody but an admin gets past `/admin`.

use emberwake::internal::admin_paths;
use reqwest::Method;

use crate::layers::source_under;
use crate::support::TestApp;

#[tokio::test]
async fn every_admin_route_refuses_a_visitor_a_guest_and_a_player() {
    let app = TestApp::new().await;
    let (visitor, guest, player) = (app.visitor(), app.guest().await, app.member("Ada").await);
    let admin = app.admin("Root").await;
    for pattern in admin_paths() {
        let path = pattern
            .split('/')
            .map(|part| if part.starts_with('{') { "1" } else { part })
            .collect::<Vec<_>>()
            .join("/");
        let mut methods_served = 0;
        for method in [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE] {
            let mut replies = Vec::new();
            for client in [&visitor, &guest, &player] {
                replies.push(client.send(client.request(method.clone(), &path)).await);
            }
            if replies.iter().all(|reply| reply.status == 405) {
                continue;
            }
            let is_sent_to_log_in = replies[0].header("location").starts_with("/login?");
            assert!(
                replies[0].status == 401 || is_sent_to_log_in,
                "{method} {path}: {:?}",
                replies[0]
            );
            assert_eq!((replies[1].status, replies[2].status), (403, 403), "{method} {path}");
            methods_served += 1;
        }
        assert!(methods_served > 0, "{path} is not served");
    }
    admin.get("/admin").await.expect(200);
    assert_eq!(app.count("admin_log").await, 0);
}

#[test]
fn no_admin_route_is_made_outside_the_guarded_table() {
    assert!(admin_paths().iter().all(|path| path.starts_with("/admin")));
    let compact =
        |folder: &str| source_under(folder.as_ref()).split_whitespace().collect::<String>();
    for call in [".route(\"/admin", ".nest(\"/admin", "path=\"/admin", "path=\"/api/v1/admin"] {
        assert!(!compact("src").contains(call), "{call}");
    }
    assert_eq!(compact("src/admin").matches(".route(").count(), 1);
}
