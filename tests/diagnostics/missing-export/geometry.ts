export type Shape = { side: number };
export const perimeter = (side: number) => 4 * side;
