use super::pacing::Milestone;
use super::*;

/// The table in docs/realm.md. Run with `--nocapture` to see it.
fn print_pacing(report: &Report) {
    println!("| Player | Level 5 | Level 15 | Level 27 |\n|---|---|---|---|");
    for (strategy, pacing) in &report.pacing {
        let cell = |level| match pacing.milestone(level) {
            Some(Milestone { median_minutes, survival, heroes }) => {
                format!("{median_minutes} min, {survival}% ({heroes})")
            }
            None => "none".into(),
        };
        println!("| {} | {} |", strategy.label(), [5, 15, 27].map(cell).join(" | "));
    }
    let Report { commands, fights, coronations, bosses_felled, .. } = report;
    println!(
        "{commands} commands, {fights} fights, {coronations} coronations, {bosses_felled} bosses felled"
    );
}

#[test]
fn two_hundred_bots_play_for_a_week() {
    let report = simulate(&World::shipped(), 200, 7 * DAY, 1);
    print_pacing(&report);

    for (pocket, held) in &report.balances {
        assert_eq!(*held, report.books.get(pocket).copied().unwrap_or(0), "{pocket:?}");
    }
    assert_eq!(report.balances.values().sum::<i64>(), -report.books[&Holder::World]);
    assert_eq!(report.lowest_balance, 0);
    let unused: Vec<_> =
        Reason::ALL.into_iter().filter(|reason| !report.turnover.contains_key(reason)).collect();
    assert_eq!(unused, [Reason::Link], "coins moved in every other way");

    assert!(report.fights > 100, "{} fights", report.fights);
    assert_eq!(report.longest_overrun, 0);
    assert!(report.coronations > 0 && report.bosses_felled > 0);

    let [five, fifteen, top] =
        [5, 15, 27].map(|level| report.pacing[&Strategy::Careful].milestone(level).unwrap());
    assert!(five.heroes > 100 && five.survival >= 70, "{five:?}");
    assert!(five.survival > report.pacing[&Strategy::Bold].milestone(5).unwrap().survival);
    assert!(
        five.median_minutes < fifteen.median_minutes && fifteen.median_minutes < top.median_minutes
    );
}

#[test]
fn a_seed_decides_everything() {
    let day = |seed| simulate(&World::shipped(), 10, DAY / 3, seed);
    assert_eq!(day(1), day(1));
    assert_ne!(day(1), day(2));
}
