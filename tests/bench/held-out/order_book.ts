// Matches limit orders by price and then by time, with cancellations.
type Side = "buy" | "sell";
interface Order {
  id: number;
  trader: string;
  side: Side;
  price: number;
  quantity: number;
}
interface Level {
  price: number;
  queue: Order[];
}

class Book {
  /** The best price comes last. */
  private readonly levels: Record<Side, Level[]> = { buy: [], sell: [] };
  private readonly open = new Map<number, Order>();
  readonly cash = new Map<string, number>();
  volume = 0;

  submit(order: Order): void {
    const sign = order.side === "buy" ? 1 : -1;
    const opposite = this.levels[order.side === "buy" ? "sell" : "buy"];
    for (let best = opposite.at(-1); best && order.quantity > 0 && sign * (order.price - best.price) >= 0; best = opposite.at(-1)) {
      const resting = best.queue[0];
      const quantity = Math.min(order.quantity, resting.quantity);
      this.pay(order.trader, -sign * quantity * best.price);
      this.pay(resting.trader, sign * quantity * best.price);
      this.volume += quantity;
      order.quantity -= quantity;
      if ((resting.quantity -= quantity) > 0) break;
      this.open.delete(best.queue.shift()!.id);
      if (best.queue.length === 0) opposite.pop();
    }
    if (order.quantity === 0) return;
    const own = this.levels[order.side];
    const at = own.findLastIndex((level) => sign * (order.price - level.price) >= 0);
    if (own[at]?.price === order.price) own[at].queue.push(order);
    else own.splice(at + 1, 0, { price: order.price, queue: [order] });
    this.open.set(order.id, order);
  }

  cancel(id: number): void {
    const order = this.open.get(id);
    if (order) order.quantity = 0;
  }

  private pay(trader: string, amount: number): void {
    this.cash.set(trader, (this.cash.get(trader) ?? 0) + amount);
  }
}

let seed = 67;
const random = (n: number): number => (seed = (seed * 48271) % 2147483647) % n;
const traders = Array.from({ length: 200 }, (_, index) => `trader-${index}`);
const book = new Book();
for (let id = 0, middle = 10000; id < 2000000; id++) {
  if (id % 100 === 0) middle += random(5) - 2;
  if (random(4) === 0) book.cancel(id - random(200));
  else book.submit({ id, trader: traders[random(200)], side: random(2) ? "buy" : "sell", price: middle + random(21) - 10, quantity: 1 + random(100) });
}
console.log(book.volume, [...book.cash].sort((a, b) => b[1] - a[1])[0].join());
