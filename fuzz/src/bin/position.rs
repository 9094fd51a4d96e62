//! `FLEET|POSITION|RULES` of Battleship, with the fleet named or drawn.
#![no_main]

use ruleout::ships::{self, Fleet, Mark, Policy, Position, Rules};
use ruleout_fuzz::{hurried, parts, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [fleet, position, flags] = parts(bytes);
    let Ok(fleet) = String::from_utf8_lossy(fleet).parse().or_else(|_| Fleet::read(&text(fleet))) else { return };
    let (mut rules, flags) = (Rules::new(fleet), flags.first().copied().unwrap_or(0));
    (rules.touching, rules.announced) = (flags & 1 == 0, flags & 2 == 0);
    let Ok(position) = Position::read(&text(position), &rules) else { return };
    if let Ok(hint) = ships::hint(&position, Policy::Best, &hurried()) {
        assert!(hint.shot.is_none_or(|cell| position.mark(cell) == Some(Mark::Unshot)));
        let expected_cells: f64 = hint.probabilities.iter().flatten().sum();
        assert!(!hint.exact || (expected_cells - rules.fleet.cells() as f64).abs() < 1e-6);
    }
});
