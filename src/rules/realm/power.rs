//! Fractional powers in integers, so that every machine gets the same result.

const BITS: u32 = 40;
const ONE: u128 = 1 << BITS;
/// Results stop here, which keeps every later product within 64 bits.
const MOST: i64 = 100_000_000_000;

/// 2 to the power of 1/2, 1/4, 1/8 and so on.
const ROOTS: [u128; BITS as usize] = {
    let (mut roots, mut root, mut index) = ([0; BITS as usize], 2 * ONE, 0);
    while index < roots.len() {
        root = (root << BITS).isqrt();
        roots[index] = root;
        index += 1;
    }
    roots
};

/// `base` to the power of `exponent`. Both are in hundredths, as is the result.
pub fn power(base: i64, exponent: i64) -> i64 {
    const LOG_OF_100: i128 = log2(100);
    if base <= 0 {
        return 0;
    }
    let log = (log2(base as u128) - LOG_OF_100) * i128::from(exponent) / 100 + LOG_OF_100;
    match log >> BITS {
        ..0 => 0,
        40.. => MOST,
        whole => {
            let (mut result, mut bit) = (ONE, 0);
            while bit < BITS {
                if log >> (BITS - 1 - bit) & 1 == 1 {
                    result = (result * ROOTS[bit as usize]) >> BITS;
                }
                bit += 1;
            }
            ((((result << whole) + ONE / 2) >> BITS) as i64).min(MOST)
        }
    }
}

/// Each squaring of the mantissa yields one more bit.
const fn log2(number: u128) -> i128 {
    let whole = number.ilog2();
    let (mut mantissa, mut log, mut bit) = ((number << BITS) >> whole, whole as i128, 0);
    while bit < BITS {
        mantissa = (mantissa * mantissa) >> BITS;
        log <<= 1;
        if mantissa >= 2 * ONE {
            mantissa >>= 1;
            log |= 1;
        }
        bit += 1;
    }
    log
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_floating_point_to_a_hundredth() {
        for base in (1..60_000).step_by(137) {
            for exponent in [50, 100, 120, 140, 200] {
                let exact = (base as f64 / 100.0).powf(exponent as f64 / 100.0) * 100.0;
                assert!((power(base, exponent) as f64 - exact).abs() < 1.0, "{base} {exponent}");
            }
        }
        assert_eq!([power(3200, 120), power(0, 120), power(-50, 120)], [6400, 0, 0]);
        assert_eq!(power(i64::MAX, 200), MOST);
    }
}
