const Bytes = Uint8Array as any;
const bytes = Bytes.of(251, 255, 0, 104, 105);
for (const alphabet of ["base64", "base64url"]) {
  console.log(bytes.toBase64({ alphabet }), bytes.subarray(1).toBase64({ alphabet, omitPadding: true }));
}
console.log(bytes.toHex(), Bytes.fromHex("00fFa1"), Bytes.fromBase64("-_8", { alphabet: "base64url" }), Bytes.fromBase64(""));

for (const text of ["Zm9v YmFy\n", "Zm9vYg==", "Zm9vYh==", "Zm9vYg=", "Zm9vYg", "Zm9vY", "Zm9vYmE=", "Zm9v=", "Zm-v", "Zg==Zg"]) {
  const outcomes: string[] = [];
  for (const lastChunkHandling of ["loose", "strict", "stop-before-partial"]) {
    for (const room of [4, 8]) {
      const target = new Bytes(room);
      try {
        const { read, written } = target.setFromBase64(text, { lastChunkHandling });
        outcomes.push(`${read}/${written}/${target.toHex()}`);
      } catch (error: any) {
        outcomes.push(error.name);
      }
    }
  }
  console.log(JSON.stringify(text), outcomes.join(" "));
}
const short = new Bytes(2);
console.log(short.setFromHex("aabbcc"), short);
