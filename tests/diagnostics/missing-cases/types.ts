export enum Colour {
  Red,
  Green,
  Blue,
}
interface Circle {
  kind: "circle";
  radius: number;
}
export type Shape = Circle | { kind: "square"; side: number };
