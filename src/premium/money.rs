//! Amounts as Stripe counts them, and as people read them.

use std::fmt;

use crate::web::words;

const NO_DECIMALS: [&str; 15] = [
    "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF",
    "XOF", "XPF",
];
const THREE_DECIMALS: [&str; 5] = ["BHD", "JOD", "KWD", "OMR", "TND"];
/// These have no fractions, yet Stripe counts them in hundredths.
const WHOLE_IN_HUNDREDTHS: [&str; 2] = ["ISK", "UGX"];
/// Any other currency goes by its code, as many share a sign.
const SIGNS: [(&str, &str); 5] =
    [("EUR", "€"), ("GBP", "£"), ("INR", "₹"), ("JPY", "JP¥"), ("USD", "US$")];

#[derive(Clone)]
pub struct Money {
    minor_units: i64,
    code: String,
}

impl Money {
    pub fn new(minor_units: i64, currency: impl fmt::Display) -> Self {
        Self { minor_units, code: currency.to_string().to_ascii_uppercase() }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = self.code.as_str();
        let decimals = match code {
            _ if NO_DECIMALS.contains(&code) => 0,
            _ if THREE_DECIMALS.contains(&code) => 3,
            _ => 2,
        };
        let unit = 10_i64.pow(decimals);
        let (whole, fraction) = (words::number(self.minor_units / unit), self.minor_units % unit);
        match SIGNS.iter().find(|(signed, _)| *signed == code) {
            Some((_, sign)) => write!(f, "{sign}{whole}")?,
            None => write!(f, "{code} {whole}")?,
        }
        if decimals == 0 || (fraction == 0 && WHOLE_IN_HUNDREDTHS.contains(&code)) {
            return Ok(());
        }
        write!(f, ".{fraction:0width$}", width = decimals as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_currency_reads_right() {
        for (minor_units, currency, shown) in [
            (499, "usd", "US$4.99"),
            (500, "eur", "€5.00"),
            (5, "gbp", "£0.05"),
            (0, "gbp", "£0.00"),
            (123_456, "cad", "CAD 1,234.56"),
            (500, "jpy", "JP¥500"),
            (12_000, "krw", "KRW 12,000"),
            (1_050, "kwd", "KWD 1.050"),
            (70_000, "isk", "ISK 700"),
            (2_000_000, "ugx", "UGX 20,000"),
            (175_050, "huf", "HUF 1,750.50"),
            (15_000, "twd", "TWD 150.00"),
        ] {
            assert_eq!(Money::new(minor_units, currency).to_string(), shown);
        }
    }
}
