//! Uploads.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use sha2::{Digest, Sha256};
use time::Duration;

use super::*;

/// EXIF that says to turn the picture a quarter clockwise, with a secret after it.
const TURNED: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0my home";

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn grey(width: u32, height: u32, shade: u8) -> Vec<u8> {
    encoded(RgbImage::from_pixel(width, height, Rgb([shade; 3])), ImageFormat::Png)
}

/// A small PNG whose header claims another size, so that only a look at the header can refuse it so.
fn claiming(side: u32) -> Vec<u8> {
    let mut file = grey(8, 8, 0);
    file[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let mut check = flate2::Crc::new();
    check.update(&file[12..29]);
    file[29..33].copy_from_slice(&check.sum().to_be_bytes());
    file
}

async fn give_wolf(admin: &Client, file: &[u8]) -> String {
    let form = admin.get(WOLF).await;
    post(admin, WOLF, &[("revision", value(&form, "revision"))], Some(file)).await.expect(303);
    entry(admin, "lean-wolf").await["upload"].as_str().unwrap().to_owned()
}

async fn fetch(client: &Client, hash: &str) -> reqwest::Response {
    client.request(Method::GET, &format!("/art/plain/upload/{hash}")).send().await.unwrap()
}

#[tokio::test]
async fn a_photograph_is_turned_upright_shrunk_squared_and_stripped() {
    let (app, admin) = app_with_admin().await;
    let halves = |x, _| if x < 400 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) };
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(TURNED.to_vec()).unwrap();
    encoder.encode_image(&RgbImage::from_fn(800, 400, halves)).unwrap();
    let tells = |file: &[u8]| file.windows(7).any(|bytes| bytes == b"my home");
    assert!(tells(&file));

    let hash = give_wolf(&admin, &file).await;
    let visitor = admin.copy_to(&app.second_server(&[]).await);
    visitor.get("/codex/lean-wolf").await.says(&format!("src=\"/art/plain/upload/{hash}\""));
    let reply = fetch(&app.visitor(), &hash).await;
    assert_eq!(reply.headers()["content-type"], "image/jpeg");
    assert_eq!(reply.headers()["cache-control"], "public, max-age=31536000, immutable");
    let served = reply.bytes().await.unwrap();
    assert!(!tells(&served) && hex::encode(Sha256::digest(&served)) == hash);
    let picture = image::load_from_memory(&served).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (512, 512));
    let lit = [(256, 20), (256, 490), (20, 256)].map(|at| picture[at].0.map(|level| level > 128));
    assert_eq!(lit, [[true, false, false], [false, false, true], [false; 3]]);
}

#[tokio::test]
async fn a_cut_out_keeps_its_clear_ground_and_any_shape_within_the_limit_is_taken() {
    let (_app, admin) = app_with_admin().await;
    let cut_out = RgbaImage::from_fn(40, 20, |x, _| Rgba([9, 9, 9, if x < 20 { 255 } else { 0 }]));
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let hash = give_wolf(&admin, &encoded(cut_out.clone(), format)).await;
        let served = fetch(&admin, &hash).await.bytes().await.unwrap();
        let picture = image::load_from_memory(&served).unwrap().into_rgba8();
        assert_eq!([(5, 20), (35, 20), (5, 2)].map(|at| picture[at][3]), [255, 0, 0]);
    }
    for (width, height) in [(1, 1), (4096, 1), (1, 4096)] {
        give_wolf(&admin, &grey(width, height, 200)).await;
    }
    let mut at_the_limit = grey(8, 8, 1);
    at_the_limit.resize(5 << 20, 0);
    give_wolf(&admin, &at_the_limit).await;
}

#[tokio::test]
async fn a_bad_upload_is_refused_with_the_reason_and_the_typing_is_kept() {
    let (app, admin) = app_with_admin().await;
    let whole = grey(64, 64, 7);
    let stripes = RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y) as u8; 3]));
    let jpeg = encoded(stripes, ImageFormat::Jpeg);
    for (file, status, reason) in [
        (&b"<svg xmlns='http://www.w3.org/2000/svg'/>"[..], 422, "not a PNG, JPEG or WebP"),
        (b"GIF89a\x01\0\x01\0", 422, "not a PNG, JPEG or WebP"),
        (b"", 422, "not a PNG, JPEG or WebP"),
        (&whole[..whole.len() / 2], 422, "damaged"),
        (&jpeg[..jpeg.len() - 200], 422, "damaged"),
        (b"\xff\xd8\xff\xe0", 422, "damaged"),
        (&grey(4097, 1, 0), 422, "4097 × 1 pixels, and the limit is 4096"),
        (&claiming(60_000), 422, "60000 × 60000 pixels"),
        (&claiming(2_000_000_000), 422, "the limit is 4096"),
        (&vec![0; (5 << 20) + 1], 413, "the limit is 5 MB"),
    ] {
        let form = post(&admin, NEW, IMP, Some(file)).await.expect(status).says(reason);
        assert_eq!(value(&form, "name"), "Soot Imp");
    }
    assert_eq!((app.count("codex_revisions").await, app.count("codex_pictures").await), (1, 0));
    assert_eq!(fetch(&admin, "nothing").await.status(), 404);
}

#[tokio::test]
async fn an_upload_outlasts_a_refusal_of_another_field() {
    let (_app, admin) = app_with_admin().await;
    let fields = [IMP, &[("hp", "0")]].concat();
    let form = post(&admin, NEW, &fields, Some(&grey(8, 8, 1))).await.expect(422);
    let hash = value(&form, "upload");
    post(&admin, NEW, &[IMP, &[("upload", hash)]].concat(), None).await.expect(303);
    assert_eq!(entry(&admin, "soot-imp").await["upload"], hash);
    let sent = send_file(&admin, admin.get("/admin/codex/export").await.text).await;
    admin.get(sent.header("location")).await.says("nothing to change").lacks("lacks");
}

#[tokio::test]
async fn only_pictures_that_no_revision_names_are_cleared() {
    let (app, admin) = app_with_admin().await;
    let used = give_wolf(&admin, &grey(8, 8, 10)).await;
    edit(&admin, "lean-wolf", &[]).await.expect(303);
    assert!(entry(&admin, "lean-wolf").await["upload"].is_null());
    let fields = [IMP, &[("intent", "preview")]].concat();
    let abandoned = post(&admin, NEW, &fields, Some(&grey(8, 8, 100))).await.expect(200);

    app.clock.advance(Duration::days(8));
    give_wolf(&admin, &grey(8, 8, 200)).await;
    assert_eq!(fetch(&admin, value(&abandoned, "upload")).await.status(), 404);
    assert_eq!(fetch(&admin, &used).await.status(), 200);
    restore(&admin, 2).await.expect(303);
    assert_eq!(entry(&admin, "lean-wolf").await["upload"], used);
}
