// JSON in, JSON out: each customer's total, from the orders under Input.

import { readFileSync } from "node:fs";

interface Order {
  customer: string;
  items: { fruit: string; kilos: number; price: number }[];
}

const orders: Order[] = JSON.parse(readFileSync(0, "utf8"));

const totals = [...Map.groupBy(orders, (order) => order.customer)].map(([customer, own]) => {
  const items = own.flatMap((order) => order.items);
  return {
    customer,
    orders: own.length,
    spent: items.reduce((sum, item) => sum + item.kilos * item.price, 0),
    fruit: [...new Set(items.map((item) => item.fruit))].join(", "),
  };
});

totals.sort((a, b) => b.spent - a.spent);
console.log(JSON.stringify(totals, null, 2));
