//! Flags that several verbs share.

use std::time::Duration;

use clap::Args;
use ruleout::Budget;

#[derive(Args)]
pub struct Effort {
    /// Search N times as long as usual; counts work, so the result is repeatable [default: 1]
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with = "time_limit")]
    effort: Option<f64>,
    /// Search by the clock instead
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl Effort {
    pub fn budget(&self) -> Budget {
        self.time_limit.map_or_else(|| Budget::effort(self.effort.unwrap_or(1.0)), Budget::timed)
    }
}

fn positive(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|&number| number > 0.0).ok_or_else(|| "expected a number above 0".to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 86_400.0;
    Ok(Duration::from_secs_f64(positive(text)?.min(YEAR)))
}

pub fn chance(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance))
        .ok_or_else(|| "expected a chance from 0 to 1".to_owned())
}
