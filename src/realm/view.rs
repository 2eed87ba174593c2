//! Reading what someone can see. It takes no lock and changes nothing, so watching keeps no hero awake.

use std::sync::Arc;

use sqlx::PgConnection;

use super::head::Head;
use super::slice::Slice;
use super::{AccountId, feed, identity, player_lookup};
use crate::rules::realm::player::Player;
use crate::rules::realm::view::{FallenView, Presence, View};
use crate::rules::realm::world::Tile;
use crate::rules::realm::{Board, Crowds, PAGE, PlayerId, Survey};
use crate::web::Site;

const NAMED_ON_A_TILE: i64 = 5;
/// From this many heroes, all who look within the same second share one count of them.
const THRONG: i64 = 200;
/// Stands in for an account that has yet to send a command.
const NEWCOMER: PlayerId = 0;

/// With the feed's lines after the id `after`. A guest's account counts as none.
pub async fn view(site: &Site, account: Option<AccountId>, after: i64) -> sqlx::Result<View> {
    let mut tx = site.db.begin_with("begin isolation level repeatable read, read only").await?;
    let head = Head::read(&mut tx, site).await?;
    let me = match account {
        Some(account) => identity::player_of(&mut tx, account).await?,
        None => None,
    };
    let cast = cast_for(&mut tx, site, &head, me).await?;
    let mut realm = Slice::load(&mut tx, site, &head, cast).await?.realm;
    let survey = Survey {
        crowds: crowds(&mut tx, site, &head).await?,
        fallen: fallen(&mut tx).await?,
        last_hero: last_hero(&mut tx, me).await?,
        feed: feed::latest(&mut tx, me, after).await?,
    };
    let mut viewer = me;
    if me.is_none() {
        let name = sqlx::query_scalar!("select name from players where id = $1", account);
        if let Some(name) = name.fetch_optional(&mut *tx).await?.flatten() {
            realm.admit(Player { id: NEWCOMER, name, ..Player::default() });
            viewer = Some(NEWCOMER);
        }
    }
    tx.commit().await?;
    if let Some(viewer) = viewer {
        realm.welcome(viewer);
    }
    Ok(realm.view(viewer, survey))
}

async fn cast_for(
    db: &mut PgConnection,
    site: &Site,
    head: &Head,
    me: Option<PlayerId>,
) -> sqlx::Result<Vec<PlayerId>> {
    let mut cast: Vec<_> = head.commons.entrants().chain(me).collect();
    for board in [Board::Bounties, Board::Kills, Board::Levels] {
        cast.extend(player_lookup::leaders(db, board, PAGE).await?);
    }
    let Some(me) = me else { return Ok(cast) };
    let mine = Slice::load(db, site, head, [me]).await?.realm;
    if let Some(hero) = &mine.players[&me].hero {
        cast.extend(player_lookup::neighbours(db, head, me, hero).await?);
        if mine.may_contest(me).is_ok() {
            cast.extend(player_lookup::contenders(db, head).await?);
        }
    }
    Ok(cast)
}

async fn crowds(db: &mut PgConnection, site: &Site, head: &Head) -> sqlx::Result<Arc<Crowds>> {
    if let Some(crowds) = site.realm_crowds.get(&head.now) {
        return Ok(crowds);
    }
    let rows = sqlx::query!(
        r#"select x as "x!", y as "y!", handle as "handle!", level as "level!", heroes as "heroes!"
           from (select x, y, handle, level, count(*) over (partition by x, y) as heroes,
                     row_number() over (partition by x, y order by level desc, id) as rank
                 from realm_heroes where awake_until > $1 and unseen_until <= $1) ranked
           where rank <= $2 order by rank"#,
        head.now,
        NAMED_ON_A_TILE,
    );
    let mut crowds = Crowds::new();
    for row in rows.fetch_all(db).await? {
        let crowd = crowds.entry(Tile { x: row.x, y: row.y }).or_default();
        crowd.heroes = row.heroes;
        crowd.highest.push(Presence { player: row.handle, level: row.level });
    }
    let is_throng = crowds.values().map(|crowd| crowd.heroes).sum::<i64>() >= THRONG;
    Ok(if is_throng { site.realm_crowds.insert(head.now, crowds) } else { Arc::new(crowds) })
}

async fn fallen(db: &mut PgConnection) -> sqlx::Result<Vec<FallenView>> {
    sqlx::query_as!(
        FallenView,
        "select r.handle as player, f.name as hero, f.level, f.kills, f.fate
         from realm_fallen f join realm_players r on r.id = f.player_id
         where not exists (select from players p where p.id = r.account_id and p.banned)
         order by f.id desc limit $1",
        PAGE as i64,
    )
    .fetch_all(db)
    .await
}

async fn last_hero(
    db: &mut PgConnection,
    me: Option<PlayerId>,
) -> sqlx::Result<Option<FallenView>> {
    sqlx::query_as!(
        FallenView,
        "select r.handle as player, f.name as hero, f.level, f.kills, f.fate
         from realm_fallen f join realm_players r on r.id = f.player_id
         where f.player_id = $1 order by f.id desc limit 1",
        me,
    )
    .fetch_optional(db)
    .await
}
