export const twice = (n) => n * 2;
console.log("standard", import.meta.main);
