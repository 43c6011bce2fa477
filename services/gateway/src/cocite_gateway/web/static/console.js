// Shows the view that the address names, and keeps the collection and the key.

import { call, collection } from "./api.js";
import { askView } from "./ask.js";
import { documentsView } from "./documents.js";
import { el, fill } from "./dom.js";
import { factsView } from "./facts.js";
import { reviewView } from "./review.js";

const VIEWS = new Map(Object.entries({ ask: askView, documents: documentsView, facts: factsView, review: reviewView }));
const main = document.querySelector("main");
const keyDialog = document.getElementById("key");
const chooser = document.getElementById("collection");
let leaving = new AbortController();

function show() {
  leaving.abort();
  leaving = new AbortController();
  const [wanted, detail] = location.hash.slice(1).split("/");
  const name = VIEWS.has(wanted) ? wanted : "ask";
  const { title, content, focus } = VIEWS.get(name)(leaving.signal, detail);
  document.title = `${title} · cocite`;
  for (const link of document.querySelectorAll("header nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  fill(main, el("h1.unseen", title), content);
  (focus ?? main).focus({ preventScroll: true });
}

async function suggestCollections() {
  // Only suggestions are lost on a failure, and each view reports its own.
  const { collections } = await call("GET", "collections", { query: { collection: "" } }).catch(() => ({ collections: [] }));
  fill(chooser.list, collections.map((value) => el("option", { value })));
}

chooser.value = collection();
chooser.addEventListener("change", () => (location.search = new URLSearchParams({ collection: chooser.value.trim() })));

document.getElementById("change-key").addEventListener("click", () => keyDialog.showModal());
addEventListener("keyneeded", () => keyDialog.open || keyDialog.showModal());
keyDialog.addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("key", keyDialog.querySelector("input").value);
  keyDialog.close();
  suggestCollections();
  show();
});

addEventListener("hashchange", show);
suggestCollections();
show();
