//! Adding, editing and deleting by form.

use serde_json::json;

use super::*;

#[tokio::test]
async fn an_entry_is_added_edited_and_deleted_and_each_is_logged() {
    let (app, admin) = app_with_admin().await;
    let look = [("icon", "imp"), ("colour_top", "#FA0"), ("effect", "hexer"), ("lore", "<i>Hi")];
    let added = post(&admin, NEW, &[IMP, &look].concat(), None).await.expect(303);
    admin.get(added.header("location")).await.says("Added.").says("&#60;i&#62;Hi").lacks("<i>Hi");
    let mut expected = json!({
        "slug": "soot-imp", "kind": "enemy", "name": "Soot Imp", "tier": 2, "premium": false,
        "hp": 210, "attack": 22, "defence": 25, "speed": 40, "effect": "hexer", "icon": "imp",
        "colour_top": "#ffaa00", "colour_bottom": "#f0505a", "upload": null, "lore": "<i>Hi",
    });
    assert_eq!(entry(&admin, "soot-imp").await, expected);

    edit(&admin, "soot-imp", &[("name", " Ash  Imp "), ("hp", "9,999")]).await.expect(303);
    (expected["name"], expected["hp"]) = (json!("Ash Imp"), json!(9999));
    assert_eq!(entry(&admin, "soot-imp").await, expected);
    let again = edit(&admin, "soot-imp", &[("hp", "9999")]).await.expect(303);
    assert!(again.header("location").ends_with("unchanged"));

    delete(&admin, "soot-imp").await.expect(303);
    admin.get("/codex/soot-imp").await.expect(404);
    let log = admin.get("/admin").await;
    log.says("Added the enemy Soot Imp").says("Edited the enemy Ash").says("Deleted the enemy Ash");
    assert_eq!((app.count("codex_revisions").await, app.count("admin_log").await), (4, 3));
}

#[tokio::test]
async fn only_admins_see_the_buttons() {
    let (app, admin) = app_with_admin().await;
    let player = app.member("Ada").await;
    admin.get("/codex").await.says("Add a hero").says("/admin/codex/entries/brannoc");
    admin.get("/codex/lean-wolf").await.says(&format!("{WOLF}/delete"));
    for path in ["/codex?done=deleted", "/codex/lean-wolf?done=saved"] {
        player.get(path).await.expect(200).lacks("/admin").lacks("notice");
    }
}

#[tokio::test]
async fn a_bad_value_is_named_at_its_field_and_the_typing_is_kept() {
    let (app, admin) = app_with_admin().await;
    let long = "x".repeat(301);
    for (field, typed, words) in [
        ("hp", "0", "1 to 9,999"),
        ("attack", "10000", "1 to 9,999"),
        ("defence", "-3", "1 to 9,999"),
        ("speed", "1.5", "whole number"),
        ("tier", "6", "1 to 5"),
        ("name", " ", "needs a letter"),
        ("name", &long[..41], "at most 40"),
        ("name", "leanWOLF", "is taken"),
        ("name", "Lean\u{200b} Wolf", "is taken"),
        ("name", "a\0b", "control character"),
        ("name", "a\u{202e}b", "control character"),
        ("lore", &long, "at most 300"),
        ("slug", "lean-wolf", "Another entry"),
        ("slug", "../up", "not a slug"),
        ("premium", "maybe", "true or false"),
        ("effect", "backstab", "No enemy can have"),
        ("icon", "no-such-icon", "no icon named"),
        ("colour_top", "red", "not a colour"),
        ("upload", &"ab".repeat(32), "Upload it again"),
    ] {
        let fields = [IMP, &[("lore", "Keep \"this\""), (field, typed)]].concat();
        let form = post(&admin, NEW, &fields, None).await.expect(422);
        let note = form.text.split_once(&format!("id=\"{field}-note\"")).unwrap().1;
        assert!(note.split_once("</p>").unwrap().0.contains(words), "{field} {typed}");
        assert_eq!(value(&form, "hp"), if field == "hp" { typed } else { "210" });
        form.says(if field == "lore" { typed } else { "Keep &#34;this&#34;" });
    }
    edit(&admin, "lean-wolf", &[("slug", "fat-wolf")]).await.expect(422).says("slug is permanent");
    edit(&admin, "lean-wolf", &[("kind", "hero")]).await.expect(422).says("kind is permanent");
    post(&admin, WOLF, &[], None).await.expect(400);
    post(&admin, WOLF, &[("revision", "99")], None).await.expect(404);
    post(&admin, NEW, &[("lore", &"x".repeat(70_000))], None).await.expect(413).says("64 KB");
    assert_eq!(app.count("codex_revisions").await, 1);
}

#[tokio::test]
async fn the_last_free_starters_stay_and_the_game_plays_at_both_ends_of_the_range() {
    let app = TestApp::with_paywall().await;
    let admin = app.admin("Root").await;
    let last = ["brannoc", "lean-wolf", "militia-sword"];
    let slugs = entries(&admin).await.into_iter().map(|it| it["slug"].as_str().unwrap().to_owned());
    let others = slugs.filter(|slug| !last.contains(&slug.as_str()));
    import(&admin, format!("slug,premium\n{}", String::from_iter(others.map(|it| it + ",yes\n"))))
        .await
        .expect(303);
    for slug in last {
        edit(&admin, slug, &[("premium", "true")]).await.expect(422).says("free players with no");
        let path = format!("/admin/codex/entries/{slug}/delete");
        admin.get(&path).await.says("free players with no").lacks("name=\"shown\"");
        admin.post_form(&path, &[("shown", "")]).await.expect(422);
    }
    edit(&admin, "lean-wolf", &[("tier", "2")]).await.expect(422).says("no tier-1 enemy");

    for [hero, enemy, weapon] in [[1, 1, 0], [9999, 1, 0], [1, 9999, 0], [9999, 9999, 9999]] {
        let rows = last.iter().zip([hero, enemy, weapon]);
        let rows = rows.map(|(slug, stat)| format!("{slug},{stat},{stat},{stat},{stat}\n"));
        let file = format!("slug,hp,attack,defence,speed\n{}", String::from_iter(rows));
        import(&admin, file).await.expect(303);
        let guest = app.guest().await;
        let run = guest.start_run().await;
        guest.play_well_until(run, |run| run["view"]["phase"] != "fight").await;
    }
}

#[tokio::test]
async fn a_preview_searches_the_icons_and_saves_nothing() {
    let (app, admin) = app_with_admin().await;
    let fields = [("intent", "preview"), ("icon_query", "Head WOLF"), ("icon", "rat")];
    let form = post(&admin, NEW, &[IMP, &fields].concat(), None).await.expect(200);
    form.says(r#"value="rat" checked"#).says(r#"value="wolf-head""#).says("f0505a/rat.svg");
    admin.get("/admin/codex/new?kind=hero").await.says("Backstab").lacks("Poisoner").lacks("Bleed");
    assert_eq!(app.count("codex_revisions").await, 1);
}
