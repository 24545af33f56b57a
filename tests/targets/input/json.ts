import * as fs from "node:fs";

const order: { items: { name: string; price: number }[] } = JSON.parse(fs.readFileSync(0, "utf8"));
const total = order.items.reduce((sum, item) => sum + item.price, 0);
console.log(JSON.stringify({ names: order.items.map((item) => item.name), total }));
