// A script or a style sheet that fails to load would leave the page blank, so it is loaded again.
// This is no module, as it must run before they are asked for.

addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches?.("script, link[rel=stylesheet]")) return;
    // Reloading while the server is out of reach would end on the browser's own error page.
    const retry = () => fetch("", { method: "HEAD" }).then(({ ok }) => (ok ? location.reload() : later()), later);
    const later = () => setTimeout(retry, 1000);
    later();
  },
  { capture: true },
);
