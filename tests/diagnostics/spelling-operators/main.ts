const [a, b] = [1, 2];
console.log(a and b);
if (a > b) {
  console.log("first");
} elif (a < b) {
  console.log("second");
}
