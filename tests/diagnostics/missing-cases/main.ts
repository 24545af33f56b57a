import { Colour, type Shape } from "./types.ts";

export function name(colour: Colour) {
  switch (colour) {
    case Colour.Red:
      return "red";
  }
}

export function step(direction: "up" | "down" | "left") {
  switch (direction) {
    case "up":
      console.log(1);
  }
}

export function total(shapes: readonly Shape[]) {
  for (const shape of shapes) {
    switch (shape.kind) {
      case "circle":
        return shape.radius;
    }
  }
}
