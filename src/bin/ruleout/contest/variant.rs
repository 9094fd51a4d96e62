//! Flags that choose among the forms that one contest has on different judges.

use clap::{Args, ValueEnum};
use ruleout::judge::Contest;

pub trait Variant: Args {
    fn of(&self, contest: Contest) -> Contest;
}

// A verb's own flags, and those of the variant. Doc comments here would become the verbs' purposes.
#[derive(Args)]
pub struct Varied<O: Args, V: Variant> {
    #[command(flatten)]
    pub options: O,
    #[command(flatten)]
    pub variant: V,
}

#[derive(Args)]
pub struct Plain {}

impl Variant for Plain {
    fn of(&self, contest: Contest) -> Contest {
        contest
    }
}

#[derive(Args)]
pub struct SizeOrder {
    /// How a board's size is written
    #[arg(long, default_value = "wh")]
    size_order: Order,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Order {
    /// The width first, as on UVa
    Wh,
    /// The height first, as on POJ
    Hw,
}

impl Variant for SizeOrder {
    fn of(&self, contest: Contest) -> Contest {
        if self.size_order == Order::Hw { Contest::ShipsHeightFirst } else { contest }
    }
}
