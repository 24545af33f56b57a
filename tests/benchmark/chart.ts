// Draws each program's speed on medlar and its peers, as dots on a logarithmic axis.

import type { Result, Runner } from "./speed.ts";

const COLOURS: [Runner, string][] = [
  ["scriptc", "#8a94a6"],
  ["Bun", "#e0a030"],
  ["medlar", "#1f6feb"],
];
const TICKS = [0.25, 0.5, 1, 2, 4, 8, 16];
const [WIDTH, LEFT, RIGHT, TOP, ROW] = [720, 130, 30, 64, 18];

/** A speed past either end stands at that end. */
function position(speed: number): string {
  const [least, most] = [Math.log(TICKS[0]), Math.log(TICKS.at(-1)!)];
  const share = Math.min(1, Math.max(0, (Math.log(speed) - least) / (most - least)));
  return (LEFT + share * (WIDTH - LEFT - RIGHT)).toFixed(1);
}

export function chart(results: Result[]): string {
  const height = TOP + ROW * results.length;
  const legend = COLOURS.toReversed().map(([runner, colour], index) => {
    const x = WIDTH - 260 + index * 85;
    return `<circle cx="${x}" cy="16" r="5" fill="${colour}"/><text x="${x + 10}" y="20">${runner}</text>`;
  });
  const axis = TICKS.map((tick) => {
    const [x, stroke] = [position(tick), tick === 1 ? "#444" : "#ddd"];
    return `<path d="M${x} ${TOP - 12}V${height - 6}" stroke="${stroke}"/><text x="${x}" y="${TOP - 18}" text-anchor="middle">${tick}×</text>`;
  });
  const rows = results.map(({ name, speeds }, index) => {
    const y = TOP + ROW * index;
    const dots = COLOURS.filter(([runner]) => speeds.has(runner)).map(
      ([runner, colour]) => `<circle cx="${position(speeds.get(runner)!)}" cy="${y}" r="5" fill="${colour}"/>`,
    );
    const label = name.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
    return `<text x="${LEFT - 14}" y="${y + 4}" text-anchor="end">${label}</text><path d="M${LEFT} ${y}H${WIDTH - RIGHT}" stroke="#eee"/>${dots.join("")}`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<rect width="100%" height="100%" fill="#fff"/><text x="12" y="20" font-weight="bold">Times as fast as Node</text>`,
    ...legend,
    ...axis,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
