// What JSON says of bad text, and of cycles.
const texts = [
  "", " ", "{", "[1", "[1,]", "{a", '{"a"', '{"a":1', '{"a":1,}', '{"a":1,"b" 1}', '"a', '"a\n"', '"\x01€"', '"\\x"',
  '"\\u12g4"', '"\\', '"\\€"', '["€€",x]', "-", "01", "-01", "1.", "1e+", "1 2", "tru", "trux", 'tr"', "t-", "undefined",
  "[object Object]", "\n\r\n\r [1 2]", "[1,2,3,4,5,6,7,8,9,10,x,11,12,13,14,15,16]", "[x,1,2,3,4,5,6,7,8,9,10]",
  "[1,2,3,4,5,6,7,8,9,x]", "[1,2,3,4, x,6,7,8,9,10,11]", "[1,2,3,4,5,6,x,8,9,10,]", '[{"a":1},{"a', '[{"a":1},{"a"', "1\0",
];
for (const text of texts) {
  try { JSON.parse(text); } catch (error) { console.log(JSON.stringify(text), JSON.stringify(String(error))); }
}
class Link { next: unknown = null; }
for (let length = 0; length < 5; length++) {
  const head = new Link();
  let rest: unknown = head;
  for (let i = 0; i < length; i++) rest = i % 2 ? { "": rest } : [rest];
  head.next = rest;
  try { JSON.stringify({ head }); } catch (error) { console.log(String(error)); }
}
try { JSON.stringify([Object(1n)]); } catch (error) { console.log(String(error)); }
