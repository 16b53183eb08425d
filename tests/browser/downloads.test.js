// What the page, the element and the library fetch, in bytes.
import { join } from "node:path";
import { build, preview } from "vite";
import { describe, expect, it, onTestFinished } from "vitest";
import { importClientHello, load, loadWorkbench } from "../../models/index.ts";
import { TRANSPORTS } from "../../models/scenario/protocols.ts";
import { buildLibrary } from "../../scripts/lib/prepare.js";
import { EXAMPLE } from "../../web/state/example.ts";
import { linkTo } from "../support/browser.js";
import { captureFile } from "../support/captures.js";
import { root, scratch } from "../support/cli.js";
import {
  beforeTheAnswer,
  EMBEDS,
  elementUrls,
  fileAt,
  gzippedBytes,
  watchedPage,
} from "../support/downloads.js";
import { describeInChromium, suiteSite } from "../support/suite-site.js";

const engine = await load();
const { folder, write } = scratch();
const modulesIn = (urls) => new Set(urls.filter((url) => url.endsWith(".wasm")));
const shows = (page, text) => page.getByText(text).first().waitFor();

/** Words that only these transports' code has: from the module, and from a finding. */
const OWN_WORDS = {
  dtls: ["network/src/transports/dtls/", "wolfSSL_dtls_set_timeout_init"],
  eap: ["would not fit a RADIUS packet", "Keep fragment_size to"],
  quic: ["must be at least 1,228 for QUIC", "crypto_buffer_size in quinn"],
};

/** Rare, though its transport does not say so. */
const BBR = { ...EXAMPLE, transport: { congestion: "bbr" } };

describeInChromium("downloads", () => {
  const site = suiteSite();
  const wordsIn = (urls) => {
    const files = [...new Set(urls)].map((url) => fileAt(site, url));
    return Object.values(OWN_WORDS)
      .flat()
      .filter((words) => files.some((file) => file.includes(words)));
  };

  it("gives the first answer for 400 KB", async () => {
    const urls = await beforeTheAnswer(await watchedPage(site));
    expect(modulesIn(urls).size).toBe(1);
    expect(gzippedBytes(site, urls)).toBeLessThanOrEqual(400_000);
  });

  it.each(Object.keys(EMBEDS))("draws an embedded chart for 300 KB: %s", async (chart) => {
    const urls = await elementUrls(site, EMBEDS[chart]);
    expect(modulesIn(urls).size).toBe(1);
    expect(gzippedBytes(site, urls)).toBeLessThanOrEqual(300_000);
    expect(wordsIn(urls)).toEqual([]);
  });

  it("fetches no other transport's code for a lossy scenario over TCP", async () => {
    const lossy = { ...EXAMPLE, network: { ...EXAMPLE.network, lossPercent: 3 } };
    const { page, urls } = await watchedPage(site, linkTo(lossy));
    for (const name of ["Times under random loss", "Handshake messages"]) {
      await page.getByRole("table", { name }).waitFor();
    }
    expect(modulesIn(urls).size).toBe(1);
    expect(wordsIn(urls)).toEqual([]);
  });

  it.each(TRANSPORTS.filter((kind) => kind !== "tcp"))(
    "opens a link and an embed over %s with the whole module alone",
    async (kind) => {
      const scenario = { transport: { kind } };
      const { page, urls } = await watchedPage(site, linkTo(scenario));
      await shows(page, engine.simulate(scenario).verdict);
      const embedded = await elementUrls(site, { scenario: JSON.stringify(scenario) });
      for (const fetched of [urls, embedded]) {
        expect(modulesIn(fetched).size).toBe(1);
        expect(wordsIn(fetched)).toEqual(expect.arrayContaining(OWN_WORDS[kind]));
      }
      expect(page.problems).toEqual([]);
    },
  );

  it.each(["tls12", "kex-only"])("opens a link to %s with one module", async (protocol) => {
    const { page, urls } = await watchedPage(site, linkTo({ protocol }));
    await shows(page, engine.simulate({ protocol }).verdict);
    expect(modulesIn(urls).size).toBe(1);
  });

  it("loads the rest wherever a scenario turns out to need it", async () => {
    const lossy = { ...BBR, network: { lossPercent: 3 }, runs: 200 };
    const { page } = await watchedPage(site, linkTo(lossy));
    await page.getByRole("table", { name: "Times under random loss" }).waitFor();
    expect(page.problems).toEqual([]);

    const { sweep, sweepVerdict } = await loadWorkbench();
    const swept = await site.open(`view=sweep&${linkTo(BBR)}`);
    await shows(swept, sweepVerdict(sweep(engine, [BBR], {})));
    expect(swept.problems).toEqual([]);

    const embedded = await elementUrls(site, { ...EMBEDS.lines, scenario: JSON.stringify(BBR) });
    expect(modulesIn(embedded).size).toBe(2);
  });

  it("keeps the composer when the rest cannot be loaded, and tries again", async () => {
    const { page } = await watchedPage(site);
    const choose = (label) =>
      page.getByRole("radiogroup", { name: "Transport" }).getByText(label).click();
    await page.route("**/*.wasm", (route) => route.abort());
    await choose("QUIC");
    await shows(page, "The simulator could not be loaded");
    await choose("TCP");
    await shows(page, engine.simulate(EXAMPLE).verdict);
    await page.unrouteAll();
    await choose("QUIC");
    await shows(page, engine.simulate({ ...EXAMPLE, transport: { kind: "quic" } }).verdict);
  });

  it("keeps the later of two edits when the first has to wait for the rest", async () => {
    const { page } = await watchedPage(site);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
    const protocol = page.getByRole("combobox", { name: "Protocol" });
    await protocol.selectOption({ label: "Key exchange only" });
    await protocol.selectOption({ label: "KEMTLS" });
    const arrived = page.waitForResponse("**/*.wasm");
    release();
    await arrived;
    await page.getByText(/, KEMTLS, over TCP/).waitFor();
    expect(await protocol.locator(":checked").textContent()).toBe("KEMTLS");
  });

  describe("the library in a bundled page", () => {
    /** What a program of these names writes in its title, and how many modules it fetched. */
    async function bundled(names, body) {
      buildLibrary();
      const library = JSON.stringify(join(root, "dist/lib/index.js"));
      write(
        "main.js",
        `import { ${names} } from ${library};\nconst engine = await load();\n${body}`,
      );
      write("index.html", '<script type="module" src="./main.js"></script>');
      const config = { root: folder, configFile: false, logLevel: "silent" };
      await build(config);
      const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
      onTestFinished(() => server.close());
      const page = await site.browser.newPage();
      const urls = [];
      page.on("request", (request) => urls.push(request.url()));
      await page.goto(server.resolvedUrls.local[0]);
      await page.waitForFunction(() => document.title);
      return [await page.title(), modulesIn(urls).size];
    }

    it("fetches only the simulator, and has every transport at once", async () => {
      const scenario = { transport: { kind: "eap" }, server: { compression: "zlib" } };
      const body = `document.title = engine.simulate(${JSON.stringify(scenario)}).verdict;`;
      expect(await bundled("load", body)).toEqual([engine.simulate(scenario).verdict, 1]);
    });

    it("fetches the capture reader and the compressors for a program that asks", async () => {
      const capture = captureFile("chacha.client.pcap");
      const scenario = { server: { compression: "brotli" } };
      const body = `const { bytes } = importClientHello(new Uint8Array([${[...capture]}]), engine.groupName);
        await loadCompressors();
        document.title = [bytes, engine.simulate(${JSON.stringify(scenario)}).handshakeBytes].join();`;
      const expected = [
        importClientHello(capture, engine.groupName).bytes,
        engine.simulate(scenario).handshakeBytes,
      ];
      expect(await bundled("importClientHello, load, loadCompressors", body)).toEqual([
        expected.join(),
        3,
      ]);
    });
  });
});
