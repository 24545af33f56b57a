// Nearest neighbours in a k-d tree, and the convex hull of the points.
type Point = readonly [number, number, number];
interface Tree {
  point: Point;
  axis: number;
  below?: Tree;
  above?: Tree;
}

let seed = 53;
const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
const randomPoint = (): Point => [random(), random(), random()];
const distance = (a: Point, b: Point): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;

function build(points: Point[], depth = 0): Tree | undefined {
  if (points.length === 0) return undefined;
  const axis = depth % 3;
  const sorted = points.toSorted((a, b) => a[axis] - b[axis]);
  const middle = sorted.length >> 1;
  const [below, above] = [sorted.slice(0, middle), sorted.slice(middle + 1)].map((half) => build(half, depth + 1));
  return { point: sorted[middle], axis, below, above };
}

function nearest(tree: Tree | undefined, target: Point, best: { point: Point; distance: number }): typeof best {
  if (!tree) return best;
  const own = distance(tree.point, target);
  if (own < best.distance) best = { point: tree.point, distance: own };
  const gap = target[tree.axis] - tree.point[tree.axis];
  const [near, far] = gap < 0 ? [tree.below, tree.above] : [tree.above, tree.below];
  best = nearest(near, target, best);
  return gap * gap < best.distance ? nearest(far, target, best) : best;
}

function lowerHull(points: Point[]): Point[] {
  const turn = (o: Point, a: Point, b: Point): number => (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
  const hull: Point[] = [];
  for (const point of points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    while (hull.length >= 2 && turn(hull.at(-2)!, hull.at(-1)!, point) <= 0) hull.pop();
    hull.push(point);
  }
  return hull;
}

const points = Array.from({ length: 40000 }, randomPoint);
const tree = build(points);
let total = 0;
for (let i = 0; i < 200000; i++) total += Math.sqrt(nearest(tree, randomPoint(), { point: points[0], distance: Infinity }).distance);
console.log(total.toFixed(4), lowerHull(points).length);
