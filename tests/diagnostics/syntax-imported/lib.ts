export const whole = 2;
export function half(n: number) {
  return n / / 2;
}
