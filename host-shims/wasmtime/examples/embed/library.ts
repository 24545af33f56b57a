// The library that main.rs embeds.

declare function priceOf(item: string): number;

interface Order {
  item: string;
  count: number;
}

let ordersTaken = 0;

export function hypotenuse(a: number, b: number): number {
  return Math.sqrt(a * a + b * b);
}

export function quote(order: Order): { line: string; total: number; serial: number } {
  if (order.count <= 0) throw new RangeError("an order needs at least one item");
  return { line: `${order.count} × ${order.item}`, total: order.count * priceOf(order.item), serial: ++ordersTaken };
}
