export const side = 2;
export const area = (length: number) => length * length;
