/// One decimal, but never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    let is_certain = chance <= 0.0 || chance >= 1.0;
    format!("{:.1}%", if is_certain { 100.0 * chance } else { (100.0 * chance).clamp(0.1, 99.9) })
}
