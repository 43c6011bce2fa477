// Shows the view that the address names, and keeps the collection and the key.

import { call, collection } from "./api.js";
import { askView } from "./ask.js";
import { corroborateView } from "./corroborate.js";
import { dialog } from "./dialogs.js";
import { documentsView } from "./documents.js";
import { el, fill } from "./dom.js";
import { factsView } from "./facts.js";
import { reviewView } from "./review.js";
import * as signIn from "./sign-in.js";

const VIEWS = new Map(Object.entries({ ask: askView, corroborate: corroborateView, documents: documentsView, facts: factsView, review: reviewView }));
const main = document.querySelector("main");
const chooser = document.getElementById("collection");
let leaving = new AbortController();
let isAskingForKey = false;
const signInFailure = el("p", { role: "alert" });
const showSignInFailure = ({ message }) => fill(signInFailure, message);

function show() {
  leaving.abort();
  leaving = new AbortController();
  const [wanted, detail] = location.hash.slice(1).split("/");
  const name = VIEWS.has(wanted) ? wanted : "ask";
  const { title, content, focus } = VIEWS.get(name)(leaving.signal, detail);
  document.title = `${title} · cocite`;
  for (const link of document.querySelectorAll("header nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  fill(main, el("h1.unseen", title), content);
  scrollTo(0, 0);
  (focus ?? main).focus({ preventScroll: true });
}

async function suggestCollections() {
  // Only suggestions are lost on a failure, and each view reports its own.
  const { collections } = await call("GET", "collections", { query: { collection: "" } }).catch(() => ({ collections: [] }));
  fill(chooser.list, collections.map((value) => el("option", { value })));
}

async function askForKey() {
  if (isAskingForKey) return;
  isAskingForKey = true;
  const key = el("input", { type: "password", "aria-label": "API key", autocomplete: "off", autofocus: true, pattern: "[!-~]*" });
  const canSignIn = await signIn.isOffered();
  key.autofocus = !canSignIn;
  const isGiven = await dialog(canSignIn ? "Sign in" : "API key", (close) => {
    function onsubmit(event) {
      event.preventDefault();
      close(true);
    }
    const actions = [
      el("button.primary", { autofocus: true, onclick: () => signIn.begin().catch(showSignInFailure) }, "Sign in with single sign-on"),
      sessionStorage.getItem("key") && el("button", { onclick: signIn.signOut }, "Sign out"),
    ];
    return [canSignIn && [el("div.row", actions), signInFailure, el("p", "Or give an API key.")], el("p.muted", "It stays in this tab, and is sent only to this server."), el("form.row", { onsubmit }, key, el("button.primary", "Use key"))];
  });
  isAskingForKey = false;
  if (!isGiven) return;
  sessionStorage.setItem("key", key.value);
  suggestCollections();
  show();
}

await signIn.finish().catch(showSignInFailure);
chooser.value = collection();
chooser.addEventListener("change", () => (location.search = new URLSearchParams({ collection: chooser.value.trim() })));

document.getElementById("change-key").addEventListener("click", askForKey);
addEventListener("keyneeded", askForKey);
addEventListener("hashchange", show);
suggestCollections();
show();
