import assert from "node:assert/strict";
import { linkTo } from "./browser.ts";
import { ADDRESS, Playground, scenario } from "./playground.ts";

async function choose(it: Playground, section: string, name: RegExp): Promise<void> {
  await it.page.locator(".chooser").click();
  await it.page.getByRole("region", { name: section }).getByRole("button", { name }).click();
  await it.settled();
}

scenario(
  "sharing: a link holds the whole project, and does not run until asked",
  async (it) => {
    await it.open("#example=generics");
    await it.write('import { Heap } from "./heap.ts";\nconsole.log(Heap.name, "é🍐", process.argv[2]);');
    await it.page.getByLabel("Arguments").fill("shared");
    await it.button("Share").click();
    await it.sees(".share", "Link copied");
    const link = await it.page.evaluate(() => navigator.clipboard.readText());
    assert(link.startsWith(`${ADDRESS}#code=`));

    await it.page.evaluate(() => localStorage.clear());
    const workers: string[] = [];
    it.page.on("worker", (worker) => workers.push(worker.url()));
    await it.open(link.slice(ADDRESS.length));
    await it.sees(".view", "does not run until you press Run");
    assert(!workers.some((url) => url.includes("runner")));
    await it.press("Run");
    assert.equal(await it.text(".stdout"), "Heap é🍐 shared\n");
    assert(workers.some((url) => url.includes("runner")));
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

scenario("sharing: a draft survives a reload, an example and a link, and edits to those", async (it) => {
  await it.open("#example=hello");
  await it.write("// mine");
  await it.page.reload();
  await it.settled();
  assert.equal(await it.source(), "// mine");

  await choose(it, "Examples", /^Echo/);
  await it.write("// from the example");
  await it.page.goto(ADDRESS + linkTo("// a stranger's", { title: "<i>Gift</i>" }));
  await it.sees(".chooser", "<i>Gift</i>");
  await it.write("// from the link");
  await it.open();
  assert.equal(await it.source(), "// from the link");
  await choose(it, "Your drafts", /^Echo/);
  assert.equal(await it.source(), "// from the example");
  await choose(it, "Your drafts", /^Hello/);
  await it.page.reload();
  await it.settled();
  assert.equal(await it.source(), "// mine");
});

scenario("sharing: two tabs do not save over each other", async (it) => {
  await it.open("#example=hello");
  await it.write("// common");
  const other = new Playground(await it.page.context().newPage());
  await other.open();
  await other.write("// second");
  await it.write("// first");
  for (const [tab, source] of [[it, "// first"], [other, "// second"]] as const) {
    await tab.page.reload();
    await tab.settled();
    assert.equal(await tab.source(), source);
  }
});

scenario("sharing: a bad link gets a message, and the draft", async (it) => {
  await it.open("#example=hello");
  await it.write("// mine");
  const links = [
    [linkTo("console.log(1);").slice(0, -5), "damaged"],
    ["#code=%%%", "damaged"],
    [linkTo([]), "no files"],
    [linkTo([{ name: "../main.ts", text: "" }]), "not a path"],
    [linkTo(" ".repeat(5 << 20)), "more than 4 MB"],
    ["#example=none", "no example"],
  ];
  for (const [fragment, message] of links) {
    await it.open(fragment);
    await it.sees(".notice", message);
    assert.equal(await it.source(), "// mine");
  }
});

scenario("sharing: the user is told when an edit cannot be stored", async (it) => {
  await it.open("#example=hello");
  await it.page.evaluate(() => {
    for (let size = 1 << 22; size > 1; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await it.write("console.log('still runs');");
  await it.sees(".notice", "storage is full");
  await it.sees(".badge", "Not saved");
  await it.press("Run");
  assert.equal(await it.text(".stdout"), "still runs\n");
});
