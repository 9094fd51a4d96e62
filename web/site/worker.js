// Runs one module's jobs, away from the page.

/** @param {MessageEvent<{name: string, code: WebAssembly.Module, job: import("./engine.js").Job}>} event */
onmessage = async ({ data: { name, code, job } }) => {
  try {
    const solver = await import(`./${name}.js`);
    await solver.default({ module_or_path: code });
    const call = new solver.Call(crypto.getRandomValues(new BigUint64Array(1))[0]);
    for (const [setting, value] of Object.entries(job.options)) call.set(setting, value);
    for (const [part, contents] of Object.entries(job.parts)) call.attach(part, new Uint8Array(await contents.arrayBuffer()));
    const body = call.run(job.route);
    const { bytes, mediaType, warnings } = body;
    body.free();
    const headers = { "content-type": mediaType, ...(warnings && { "ruleout-warnings": warnings }) };
    postMessage({ bytes, headers }, { transfer: [bytes.buffer] });
  } catch (fault) {
    // After anything but a refusal, the module's memory cannot be trusted.
    postMessage(typeof fault === "string" ? { refusal: fault } : { died: true });
  }
};
