const inputs = [
  "HTTP://U:p@w@ExAmple.COM:80/a/./b/../%2e%2E/c d?q=é '#f `", "https:host", "http:x", "//other/p", "/a//b/..", "..", "", "?n", "#h", "g;x?y",
  "\\a\\b", " \thttp://a\n.b ", "http://0x7f.1", "http://1.2.3.256", "http://a.09", "http://[0:0:1:0:0:0:0:1]:8", "http://[::ffff:1.2.3.4]",
  "http://[1::2::3]", "http://[::]", "http://bücher.例え/ü^|", "http://a b", "http://%41", "http://a:65536", "http://", "http://@", "ws://a:443", "file:///C|/a/../..",
  "file://localhost/x", "file:x", "file://h", "mailto:a@b ?x", "data:text/plain,é", "x://H:1/a/../b", "x:/.//p", "x://", "blob:https://a.b/c",
];
for (const base of [undefined, "http://u@base:1/d/e?old#gone", "file:///D:/f/g", "about:blank"]) {
  for (const input of inputs) {
    const url = URL.parse(input, base);
    console.log(url ? `${url} ${url.origin} ${url.pathname}` : "invalid");
  }
}
const changes = { protocol: ["https", "x:", "file"], username: ["a@é"], password: ["p"], host: ["h:443/x", "", "[::1]:9z"], hostname: ["n", "n:1"], port: ["81a", "x", ""], pathname: ["a?b/../c", "//d"], search: ["?a b#", ""], hash: ["#x y", ""] };
for (const start of ["http://a:2/b", "x://a/b", "mailto:a", "file:///a"]) {
  const url: any = new URL(start);
  console.log(Object.entries(changes).flatMap(([part, values]) => values.map((value) => ((url[part] = value), url.href))).join(" "));
}
const url = new URL("http://a/?b=2&a=1+%zz%C3%A9&b&=x");
const parameters = url.searchParams;
parameters.append("c d", "&=~");
parameters.sort();
console.log(url, parameters.getAll("b"), parameters.has("b", "3"), parameters.keys(), JSON.stringify(url));
url.search = "k=1&k=2&j=3";
parameters.set("k", "4");
parameters.delete("j");
console.log(url.href, parameters.size, [...new URLSearchParams({ a: "1" })], `${new URLSearchParams(new Map([["x", "y"]]) as any)}`);
try { new URL("x", "y"); } catch (error: any) { console.log(error.message, { ...error }); }
