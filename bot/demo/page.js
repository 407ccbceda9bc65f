// Added to the simulator's page: the bare address finds the session, and the channel scrolls as a table needs it to.

if (!location.hash) location.hash = document.querySelector("meta[name=session]").content;

const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const notice = document.getElementById("new-messages");
const usualNotice = notice.textContent;
let newest = 0n;
let resting = 0;

function scrollTo(top) {
  timeline.scrollTop = top;
  timeline.dispatchEvent(new Event("scroll")); // the page then holds this place while pictures load
}

timeline.addEventListener("scroll", () => (resting = timeline.scrollTop));

new MutationObserver((changes) => {
  if (changes.some((change) => change.removedNodes.length > 1)) newest = 0n; // redrawn for another viewer
  const fresh = [...list.querySelectorAll(".channel-message")].filter((each) => BigInt(each.dataset.messageId) > newest);
  if (!fresh.length) return;
  const first = !newest;
  newest = BigInt(fresh.at(-1).dataset.messageId);
  // Reminders are the only plain text that pings. One is shown as a notice, and the recap stays where it is.
  const reminders = fresh.map((each) => each.querySelector(".message-content:has(.mention)"));
  if (first || reminders.includes(null)) {
    notice.textContent = usualNotice;
    scrollTo(timeline.scrollHeight);
  } else {
    scrollTo(resting);
    notice.textContent = `${reminders.at(-1).textContent} ↓`;
    notice.hidden = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight <= 1;
  }
}).observe(list, { childList: true });
