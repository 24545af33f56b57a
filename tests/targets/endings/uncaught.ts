function check(age: number): void {
  if (age < 0) throw new RangeError(`${age} is no age`);
}
console.log("out");
console.error("Uncaught is a word that a program may print");
[3, -1].forEach(check);
