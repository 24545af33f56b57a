import type { Text } from "@codemirror/state";
import type { Location, Position } from "../protocol.ts";

export function positionAt(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from + 1 };
}

export function offsetOf(doc: Text, position: Position): number {
  const line = doc.line(Math.max(1, Math.min(position.line, doc.lines)));
  return Math.min(line.from + position.column - 1, line.to);
}

export function rangeOf(doc: Text, { start, end }: Location): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}
