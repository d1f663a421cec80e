/**
 * Shows a small module where nobody sees it, so that the browser has the viewer's code, templates and
 * fonts ready for the first real one.
 */
export function rehearse(sample: Blob): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const stage = document.createElement("div");
  stage.inert = true;
  stage.style.cssText = "position: fixed; inset: 0; translate: -100%";
  const viewer = document.createElement("spirv-inspector");
  viewer.file = sample;
  viewer.height = "100%";
  // Its one event says that it has loaded or failed. No listener on the page may hear that.
  viewer.dispatchEvent = () => {
    stage.remove();
    resolve();
    return true;
  };
  stage.attachShadow({ mode: "closed" }).append(viewer);
  document.body.append(stage);
  return promise;
}
