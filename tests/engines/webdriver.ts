// Just enough of the W3C WebDriver protocol to drive the browsers that Playwright cannot take from the system.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../../tools/lib/paths.ts";

const TIMEOUT_MS = 90_000;
const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

export const ENGINES = {
  firefox: {
    command: (port: number) => ["geckodriver", "--port", String(port), "--websocket-port", "0"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  webkit: {
    // WebKitGTK has no headless mode.
    command: (port: number) => [
      "xvfb-run",
      "-a",
      "-s",
      "-screen 0 1600x1000x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: {},
  },
};

/** In the page: the visible elements that match a selector and hold a text, through every shadow root. */
const FIND = `
  const find = (selector, text, root = document) => [...root.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(selector) && element.checkVisibility() && element.textContent.includes(text) ? [element] : []),
    ...(element.shadowRoot ? find(selector, text, element.shadowRoot) : []),
  ]);`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function retried<Result>(
  what: string,
  attempt: () => Promise<Result | null>,
): Promise<Result> {
  let failure: unknown = "it never came";
  for (const end = Date.now() + TIMEOUT_MS; Date.now() < end; await sleep(100)) {
    const result = await attempt().catch((error) => {
      failure = error;
    });
    if (result) return result;
  }
  throw new Error(`Waited in vain for ${what}: ${failure}`);
}

export async function launch(engine: keyof typeof ENGINES) {
  const port = await freePort();
  const [program = "", ...args] = ENGINES[engine].command(port);
  const driver = spawn(program, args, { stdio: "ignore", detached: true });
  const send = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: body ? JSON.stringify(body) : null,
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await retried(program, () => send("/status"));
  const { sessionId } = await send("/session", {
    capabilities: { alwaysMatch: ENGINES[engine].capabilities },
  });
  const command = (path: string, body?: object) => send(`/session/${sessionId}${path}`, body);
  await command("/window/rect", { width: 1500, height: 900 });

  const evaluate = (script: string, ...values: unknown[]) =>
    command("/execute/sync", { script: FIND + script, args: values });
  const waitFor = (selector: string, text = "") =>
    retried(`${selector} with "${text}"`, () =>
      evaluate("return find(...arguments)[0]", selector, text),
    );
  return {
    evaluate,
    waitFor,
    goTo: (url: string) => command("/url", { url }),
    reload: () => command("/refresh", {}),
    click: (selector: string, text = "") =>
      retried(`a click on ${selector}`, async () => {
        await command(`/element/${(await waitFor(selector, text))[ELEMENT_KEY]}/click`, {});
        return true;
      }),
    async type(text: string) {
      const actions = [...text].flatMap((value) => [
        { type: "keyDown", value },
        { type: "keyUp", value },
      ]);
      await command("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    async screenshot(name: string) {
      mkdirSync(join(ROOT, "test-results"), { recursive: true });
      writeFileSync(
        join(ROOT, `test-results/${engine}-${name}.png`),
        await command("/screenshot"),
        "base64",
      );
    },
    async close() {
      await send(`/session/${sessionId}`, undefined, "DELETE").finally(() =>
        process.kill(-Number(driver.pid)),
      );
    },
  };
}
