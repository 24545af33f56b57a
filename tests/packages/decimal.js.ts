// Computes constants and a mortgage to many digits.
import Decimal from "decimal.js";
import { checksum, refused } from "./support.ts";

const Wide = Decimal.clone({ precision: 600 });
let [a, b, t, p] = [new Wide(1), new Wide(0.5).sqrt(), new Wide(0.25), new Wide(1)];
for (let step = 0; step < 10; step++) {
  const mean = a.plus(b).div(2);
  [a, b, t, p] = [mean, a.times(b).sqrt(), t.minus(p.times(a.minus(mean).pow(2))), p.times(2)];
}
const pi = a.plus(b).pow(2).div(t.times(4));
console.log(pi.toFixed(60), checksum(pi.toFixed(590)), pi.minus(Wide.acos(-1)).abs().lt("1e-590"), pi.toFraction(100000).join("/"));

Decimal.set({ precision: 60 });
for (const name of ["ln", "exp", "sin", "cos", "tan", "atan", "sinh", "asinh", "cbrt", "log"] as const) {
  const table = Array.from({ length: 40 }, (_, n) => new Decimal(n + 1).div(7)[name]().toString());
  console.log(name, table[9], checksum(table.join()));
}

const rate = new Decimal("0.0425").div(12);
let balance = new Decimal("350000");
const payment = balance.times(rate).div(Decimal.sub(1, rate.plus(1).pow(-360))).toDP(2, Decimal.ROUND_UP);
const interest: Decimal[] = [];
while (balance.gt(0)) {
  interest.push(balance.times(rate).toDP(2, Decimal.ROUND_HALF_EVEN));
  balance = balance.plus(interest.at(-1)!).minus(payment);
}
console.log(payment, interest.length, Decimal.sum(...interest), JSON.stringify({ balance }));
console.log(new Decimal("0x1f.8p3").toBinary(), new Decimal("255.1").toHex(8), new Decimal(-0).valueOf(), Decimal.div(1, 0), Decimal.pow(2, "0.5").toExponential(20));
for (let mode = 0; mode < 9; mode++) console.log(["2.5", "-2.5", "3.5", "-0.4"].map((it) => new Decimal(it).toFixed(0, mode as Decimal.Rounding)).join(" "));
refused(() => new Decimal("12,5"));
refused(() => Decimal.set({ precision: -1 }));
