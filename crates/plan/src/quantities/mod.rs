//! Kubernetes' quantities, such as `1.5Gi`, as whole thousandths, and what pods ask for.

mod gpus;
mod requests;

pub use self::gpus::Gpus;
pub(crate) use self::requests::Requests;

fn write(thousandths: u128) -> String {
    match thousandths % 1000 {
        0 => format!("{}", thousandths / 1000),
        _ => format!("{thousandths}m"),
    }
}

pub(crate) fn thousandths(quantity: &str) -> Option<u128> {
    let number = quantity.trim_end_matches(char::is_alphabetic);
    let factor = match quantity.strip_prefix(number)? {
        "" => 1.0,
        "m" => 1e-3,
        "u" => 1e-6,
        "n" => 1e-9,
        suffix => {
            let (letter, base) = suffix.strip_suffix('i').map_or((suffix, 1e3), |it| (it, 1024.0));
            let power = "KMGTPE".find(&letter.replace('k', "K"))?;
            f64::powi(base, i32::try_from(power).ok()? + 1)
        }
    };
    Some((number.parse::<f64>().ok()? * factor * 1e3).round() as u128)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_quantity_is_read() {
        for (text, amount) in [
            ("2", 2_000),
            ("0.1", 100),
            ("250m", 250),
            ("1.5Gi", 1_610_612_736_000),
            ("3k", 3_000_000),
            ("1M", 1_000_000_000),
            ("12e3", 12_000_000),
        ] {
            assert_eq!(thousandths(text), Some(amount), "{text}");
        }
        assert_eq!(["", "Gi", "1X", "é"].map(thousandths), [None; 4]);
    }
}
