// Has the service worker keep the site, and offers a new version once all of it has arrived.

/** Not imported, since this folder's files move beside the page's. */
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

let hasBegun = false;

export async function keepOffline() {
  // A page that is not served securely has no service workers, and still works online.
  if (hasBegun || !navigator.serviceWorker) return;
  hasBegun = true;
  const workers = navigator.serviceWorker;
  let isControlled = workers.controller !== null;
  // Every open tab moves to the new version, so none mixes it with the old.
  workers.oncontrollerchange = () => (isControlled ? location.reload() : (isControlled = true));
  const registration = await workers.register("service.js").catch(() => null);
  if (!registration) return;

  const offerUpdate = () => (byId("update").hidden = !(registration.waiting && registration.active));
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerUpdate);
  byId("update").onclick = () => registration.waiting?.postMessage("take over");
  registration.onupdatefound = watchInstall;
  watchInstall();
  offerUpdate();
  await workers.ready;
  byId("offline").hidden = false;
  // A page on a home screen is seldom loaded anew.
  document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});
}
