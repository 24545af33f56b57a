// Reads, edits and writes deployment files, keeping their comments.
import YAML, { LineCounter, isScalar, parseAllDocuments, parseDocument, visit } from "yaml";
import { below, checksum, phrase, refused } from "./support.ts";

const service = (n: number): string => `# Service ${n}
defaults: &base { retries: ${below(9)}, ratio: ${below(100)}.50, mask: 0x1F }
service:
  <<: *base
  name: "${phrase(2)}\\t${n}" # shown to users
  ports: [${8000 + n}, 443]
  script: |
    echo ${phrase(3)}
    exit 0
  about: >-
    ${phrase(12)}
    ${phrase(12)}
  hosts:
    - { name: a${n}, up: true }
    - ~
`;
const documents = parseAllDocuments(Array.from({ length: 250 }, (_, n) => service(n)).join("---\n"), { merge: true });
console.dir(documents[1].toJS(), { depth: 4 });
for (const document of documents) {
  document.setIn(["service", "limits", "memory"], "1Gi");
  document.addIn(["service", "ports"], 22);
  visit(document, { Pair: (_, pair) => (isScalar(pair.key) && pair.key.value === "script" ? visit.REMOVE : undefined) });
}
console.log(String(documents[1]), checksum(documents.join("")));
const data = documents.map((it) => it.toJS());
for (const options of [{}, { indent: 4, lineWidth: 30, sortMapEntries: true }, { collectionStyle: "flow", defaultStringType: "QUOTE_SINGLE" }] as const) {
  const text = YAML.stringify(data, options);
  console.log(checksum(text), checksum(JSON.stringify(YAML.parse(text))));
}
console.log(YAML.parse("%YAML 1.1\n---\n[yes, 0o7, 017, 1:30, 2001-12-14 21:59:43.1 -5, !!binary aGk=, !!set {a, b}, !!omap [k: 1], .inf]"));
console.log(YAML.parse("? [1]\n: 12345678901234567890", { mapAsMap: true, intAsBigInt: true }));
const lineCounter = new LineCounter();
console.log(parseDocument("a: 1\na: [2\nb: 3", { lineCounter }).errors.map((it) => [it.code, it.linePos![0]]));
refused(() => YAML.parse("a:\n\t- b"));
refused(() => YAML.parse("a: *missing"));
