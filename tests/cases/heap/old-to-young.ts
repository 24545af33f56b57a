// Old cells that come to hold the only pointers to young ones, by each route that needs a barrier.

interface Item {
  id: number;
  label: string;
}
const item = (id: number): Item => ({ id, label: "item " + id });

let sink: Item[] = [];
function churn(): void {
  for (let i = 0; i < 60000; i++) sink[i % 10] = item(i);
}

const slots: Item[] = [];
for (let i = 0; i < 50000; i++) slots.push(item(0));
const table: Record<string, Item> = {};
const numbered: Record<number, Item> = {};
const heir: any = {};
churn();

for (let round = 1; round <= 4; round++) {
  // More distinct slots than the remembered set starts with, each written many times, with no allocation between.
  const shared = item(round);
  for (let pass = 0; pass < 20; pass++) for (let i = 0; i < slots.length; i++) slots[i] = shared;
  slots.unshift(item(round * 100));
  slots.copyWithin(5, 0, 2);
  for (let i = 0; i < 300; i++) {
    table["key" + (round * 100 + i)] = item(i);
    numbered[i * i * round] = item(i);
    delete table["key" + (round * 100 + i - 150)];
  }
  Object.setPrototypeOf(heir, item(round * 7));
  const before = heir.label;
  churn();

  let sum = 0;
  for (const slot of slots) sum += slot.id + slot.label.length;
  for (const key in table) sum += table[key].id + key.length;
  for (const key in numbered) sum += numbered[key].label.length;
  console.log(round, sum, before, heir.label, slots[5].label);
}
