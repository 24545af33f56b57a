//! Numbers of about 106 bits, as the sum of two floats. Wasm has no fused multiply-add, so products are Dekker's.

#[derive(Clone, Copy)]
pub struct Wide {
    pub high: f64,
    pub low: f64,
}

impl Wide {
    pub const fn of(x: f64) -> Self {
        Self { high: x, low: 0.0 }
    }

    /// Exact.
    pub const fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let b_taken = high - a;
        Self { high, low: (a - (high - b_taken)) + (b - b_taken) }
    }

    /// Exact if `a` is zero, or the larger in size.
    pub const fn ordered_sum(a: f64, b: f64) -> Self {
        let high = a + b;
        Self { high, low: (a - high) + b }
    }

    /// Exact, away from overflow and underflow.
    pub const fn product(a: f64, b: f64) -> Self {
        let high = a * b;
        let (a, b) = (Self::halves(a), Self::halves(b));
        Self { high, low: ((a.high * b.high - high) + a.high * b.low + a.low * b.high) + a.low * b.low }
    }

    /// Two parts of 26 bits each.
    const fn halves(x: f64) -> Self {
        let spread = x * ((1 << 27) + 1) as f64;
        let high = spread - (spread - x);
        Self { high, low: x - high }
    }

    pub const fn negate(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }

    pub const fn add(self, other: Self) -> Self {
        let sum = Self::sum(self.high, other.high);
        Self::ordered_sum(sum.high, sum.low + (self.low + other.low))
    }

    pub const fn multiply(self, other: Self) -> Self {
        let product = Self::product(self.high, other.high);
        Self::ordered_sum(product.high, product.low + (self.high * other.low + self.low * other.high))
    }

    pub const fn divide(self, divisor: f64) -> Self {
        let quotient = self.high / divisor;
        Self::ordered_sum(quotient, self.add(Self::product(-quotient, divisor)).high / divisor)
    }
}
