// Seahorse Valley, in the Mandelbrot set. The argument is the width.
// A program that prints a PPM image has it drawn, row by row.

const CENTER = { x: -0.7453, y: 0.1127 };
const SPAN = 0.012;
const MAX_STEPS = 1500;

/** With a fraction, for smooth colours. 0 if the point never escapes. */
function escapeTime(cx: number, cy: number): number {
  let x = 0;
  let y = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    const distance = x * x + y * y;
    if (distance > 256) return step + 256 / distance;
    [x, y] = [x * x - y * y + cx, 2 * x * y + cy];
  }
  return 0;
}

/** A wave between 0 and 1, with a period of 1. */
function wave(phase: number): number {
  const ramp = Math.abs((phase % 1) * 2 - 1);
  return ramp * ramp * (3 - 2 * ramp);
}

function paintRow(row: Uint8Array, cy: number): void {
  const width = row.length / 3;
  for (let column = 0; column < width; column++) {
    const time = escapeTime(CENTER.x + (column / width - 0.5) * SPAN, cy);
    const phase = Math.sqrt(time) / 11;
    for (let channel = 0; channel < 3; channel++) {
      row[column * 3 + channel] = time === 0 ? 0 : 255 * wave(phase + channel * 0.1);
    }
  }
}

const width = Number(process.argv[2] ?? 960);
const height = Math.floor((width * 9) / 16);
process.stdout.write(`P6\n${width} ${height}\n255\n`);
for (let y = 0; y < height; y++) {
  const row = new Uint8Array(width * 3);
  paintRow(row, CENTER.y + ((height / 2 - y) / width) * SPAN);
  process.stdout.write(row);
}
