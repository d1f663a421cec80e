// Just enough of the W3C WebDriver protocol to drive the browsers that Playwright cannot take from the system.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../../tools/lib/paths.ts";

const TIMEOUT_MS = 90_000;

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
  const textOf = (node) => node.nodeType === Node.TEXT_NODE ? node.data : [...(node.shadowRoot ?? node).childNodes].map(textOf).join("");
  const find = (selector, text, root = document) => [...root.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(selector) && element.checkVisibility() && textOf(element).includes(text) ? [element] : []),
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
  // The whole group, and at exit: a launch that fails halfway must leave nothing running.
  driver.unref();
  process.once("exit", () => driver.exitCode ?? process.kill(-Number(driver.pid)));
  const send = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(TIMEOUT_MS),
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
  // A point, not the element: geckodriver takes some elements of shadow roots for stale.
  const waitFor = (selector: string, text = "") =>
    retried<{ x: number; y: number }>(`${selector} with "${text}"`, () =>
      evaluate(
        `const box = find(...arguments)[0]?.getBoundingClientRect();
        return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };`,
        selector,
        text,
      ),
    );
  return {
    evaluate,
    waitFor,
    goTo: (url: string) => command("/url", { url }),
    reload: () => command("/refresh", {}),
    async click(selector: string, text = "") {
      const actions = [
        { type: "pointerMove", ...(await waitFor(selector, text)) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      await command("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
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
    close: () => send(`/session/${sessionId}`, undefined, "DELETE"),
  };
}
