// Added to the simulator's page: it finds the session, keeps the viewer, and scrolls as a table needs it to.

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const viewerPicker = document.getElementById("viewer-picker");

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// The session. An address may have none, or one from a demo that has since been started again.

const session = document.querySelector("meta[name=session]").content;
if (location.hash !== `#${session}`) history.replaceState(null, "", `#${session}`);

const stopped = element("p", {
  id: "stopped",
  role: "alert",
  hidden: true,
  textContent: "The demo has stopped. Run fracas demo again, and open the address that it prints.",
});
document.body.append(stopped);

async function isRunning() {
  try {
    const page = await fetch("/", { cache: "no-store" });
    return (await page.text()).includes(session);
  } catch {
    return false;
  }
}

setInterval(async () => (stopped.hidden = await isRunning()), 2000);

// The viewer, whom the simulator forgets on a reload.

function restoreViewer() {
  if (!window.simcordPreview?.ready) return setTimeout(restoreViewer, 50);
  const viewer = sessionStorage.getItem(session);
  if (viewer && viewer !== viewerPicker.value) {
    viewerPicker.value = viewer;
    viewerPicker.dispatchEvent(new Event("change"));
  }
}

viewerPicker.addEventListener("change", () => sessionStorage.setItem(session, viewerPicker.value));
restoreViewer();

// Scrolling. A new message is shown from its first line. A reminder is shown as a notice, and moves nothing.

const notice = element("button", { id: "reminder", className: "history-button", hidden: true });
let newestId = 0n;
let followed = null; // the message to keep in view, until the user takes hold of the channel
let resting = 0; // where the channel was before the latest messages came

function scrollTo(top) {
  timeline.scrollTop = top;
  timeline.dispatchEvent(new Event("scroll")); // so that the simulator holds this place too
}

function follow() {
  if (!followed) return;
  const below = followed.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
  scrollTo(timeline.scrollTop + below);
}

function reminderIn(message) {
  return message.querySelector(".message-content:has(.mention)"); // the only plain text that pings
}

function showFresh(changes) {
  const isRedrawn = changes.some((change) => change.removedNodes.length > 1); // for another viewer
  if (isRedrawn) newestId = 0n;
  const messages = [...list.querySelectorAll(".channel-message")];
  const fresh = messages.filter((message) => BigInt(message.dataset.messageId) > newestId);
  if (!fresh.length) return;
  const reminder = newestId > 0n && reminderIn(fresh.at(-1));
  newestId = BigInt(fresh.at(-1).dataset.messageId);

  notice.hidden = !reminder;
  if (reminder) notice.textContent = `${reminder.innerText.split("\n")[0]} ↓`;
  followed = fresh.findLast((message) => !reminderIn(message)) ?? followed;
  if (followed) follow();
  else scrollTo(resting);
}

timeline.after(notice);
notice.addEventListener("click", () => {
  notice.hidden = true;
  scrollTo(timeline.scrollHeight);
});
timeline.addEventListener("scroll", () => (resting = timeline.scrollTop));
for (const kind of ["wheel", "pointerdown", "keydown"]) addEventListener(kind, () => (followed = null));
new ResizeObserver(follow).observe(list);
new MutationObserver(showFresh).observe(list, { childList: true });
