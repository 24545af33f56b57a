// Only types are imported from here, so the program never loads this file.

export interface Point {
  x: number;
  y: number;
}

export interface Labelled extends Point {
  label?: string;
  weight: number;
}

export type Shape = { kind: "circle"; radius: number } | { kind: "box"; corners: [Point, Point] };

export interface Tree<T> {
  value: T;
  children: Tree<T>[];
}
