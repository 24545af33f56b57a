const [first, second] = [1, 2];
export { first as value };
export { second as value };
