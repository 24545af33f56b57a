// Parses a web server's log with regular expressions, and reports by route.
let seed = 83;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (items) => items[random(items.length)];
const two = (n) => String(n).padStart(2, "0");

function makeLine() {
  const path = pick([`/users/${random(9999)}`, `/users/${random(9999)}/posts`, `/search?q=term${random(50)}&page=${random(9)}`, "/", "/static/app.js"]);
  const time = `${two(random(24))}:${two(random(60))}:${two(random(60))}`;
  return `10.0.${random(8)}.${random(250)} - [${time}] "${pick(["GET", "GET", "POST"])} ${path} HTTP/1.1" ${pick([200, 200, 200, 304, 404, 500])} ${random(90000)} ${(random(9000) / 10).toFixed(1)}ms`;
}

const LINE = /^(\S+) - \[(\d\d):\d\d:\d\d\] "(\w+) ([^ ?]+)(?:\?(\S*))? [^"]*" (\d{3}) (\d+) ([\d.]+)ms$/;

function summarise(log) {
  const routes = {};
  const terms = {};
  const visitors = new Set();
  const byHour = new Array(24).fill(0);
  for (const line of log.split("\n")) {
    const [, address, hour, method, path, query, status, bytes, duration] = LINE.exec(line);
    const route = (routes[`${method} ${path.replace(/\d+/g, ":id")}`] ??= { errors: 0, bytes: 0, durations: [] });
    route.errors += status >= "500" ? 1 : 0;
    route.bytes += Number(bytes);
    route.durations.push(parseFloat(duration));
    visitors.add(address);
    byHour[parseInt(hour, 10)]++;
    for (const pair of query?.split("&") ?? []) {
      const [name, value] = pair.split("=");
      if (name === "q") terms[value] = (terms[value] || 0) + 1;
    }
  }
  const rows = Object.keys(routes).sort().map((name) => {
    const { errors, bytes, durations } = routes[name];
    durations.sort((a, b) => a - b);
    return `${name.padEnd(24)} ${errors} ${bytes} ${durations[Math.floor(durations.length * 0.99)]}`;
  });
  return [...rows, visitors.size, Math.max(...byHour), Math.max(...Object.values(terms))].join("\n");
}

let report;
for (let day = 0; day < 5; day++) report = summarise(Array.from({ length: 50000 }, makeLine).join("\n"));
console.log(report);
