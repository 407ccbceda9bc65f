// Added to the simulator's page: the bare address finds the session, and the channel scrolls as a table needs it to.

if (!location.hash) location.hash = document.querySelector("meta[name=session]").content;

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const notice = Object.assign(document.createElement("button"), { id: "reminder", className: "history-button" });
let newest = 0n;
let resting = 0;
let following = true; // until the user takes hold of the channel, or a reminder comes

function scrollTo(top) {
  timeline.scrollTop = top;
  timeline.dispatchEvent(new Event("scroll")); // so that the simulator holds this place too
}

function follow() {
  following = notice.hidden = true;
  scrollTo(timeline.scrollHeight);
}

timeline.after(notice);
notice.hidden = true;
notice.addEventListener("click", follow);
timeline.addEventListener("scroll", () => (resting = timeline.scrollTop));
for (const kind of ["wheel", "pointerdown", "keydown"]) addEventListener(kind, () => (following = false));
new ResizeObserver(() => following && scrollTo(timeline.scrollHeight)).observe(list);

new MutationObserver((changes) => {
  if (changes.some((change) => change.removedNodes.length > 1)) newest = 0n; // redrawn for another viewer
  const fresh = [...list.querySelectorAll(".channel-message")].filter((each) => BigInt(each.dataset.messageId) > newest);
  if (!fresh.length) return;
  const first = !newest;
  newest = BigInt(fresh.at(-1).dataset.messageId);
  // Reminders are the only plain text that pings. One is shown as a notice, and the recap stays where it is.
  const reminders = fresh.map((each) => each.querySelector(".message-content:has(.mention)"));
  if (first || reminders.includes(null)) {
    follow();
  } else {
    following = false;
    scrollTo(resting);
  }
  if (!first && reminders.at(-1)) {
    notice.textContent = `${reminders.at(-1).textContent} ↓`;
    notice.hidden = false;
  }
}).observe(list, { childList: true });
