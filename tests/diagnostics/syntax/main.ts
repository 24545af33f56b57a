const pear = "🍐 nèfle", total = 1 +* 2;
function fine(n: number) {
  return n + 1;
}
const other = ;
console.log(fine(total), other, pear);
