const größe = 1;
function größe() {}
export function area(side: number, side: number) {
  return side * größe;
}
export class Safe {
  #key = 1;
  #key = 2;
}
