// Shows the view that the address names, and keeps the collection and the key.

import { call, collection } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import * as signIn from "./sign-in.js";
import { VIEWS } from "./views.js";

const menu = document.getElementById("menu");
const main = document.querySelector("main");
const chooser = document.getElementById("collection");
let leaving = new AbortController();
let isAskingForKey = false;
const signInFailure = el("p", { role: "alert" });
const showSignInFailure = ({ message }) => fill(signInFailure, message);

function show() {
  leaving.abort();
  leaving = new AbortController();
  const [, wanted, detail] = location.hash.match(/^#?([^/]*)(?:\/(.*))?$/);
  const view = VIEWS.find(({ name }) => name === wanted) ?? VIEWS[0];
  const entry = VIEWS.find(({ name }) => name === view.under) ?? view;
  const { title, content, focus } = view.draw(leaving.signal, detail);
  document.title = `${title} · cocite`;
  for (const link of menu.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${entry.name}` ? "page" : null;
  fill(document.getElementById("open-menu"), entry.label);
  main.classList.toggle("wide", Boolean(view.isWide));
  fill(main, el("h1.unseen", title), content);
  scrollTo(0, 0);
  (focus ?? main).focus({ preventScroll: true });
}

function drawMenu() {
  const link = ({ name, label }) => el("a", { href: `#${name}`, onclick: () => menu.togglePopover(false) }, label);
  const groups = Map.groupBy(VIEWS.filter(({ label }) => label), ({ group }) => group);
  fill(menu.querySelector("nav"), [...groups].map(([group, views]) => el("div", el("p.eyebrow", group), views.map(link))));
}

function loadStyles() {
  const names = new Set(VIEWS.map(({ styles }) => styles).filter(Boolean));
  const load = (name) => new Promise((done) => document.head.append(el("link", { rel: "stylesheet", href: `static/${name}`, onload: done, onerror: done })));
  return Promise.all([...names].map(load));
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

drawMenu();
await Promise.all([loadStyles(), signIn.finish().catch(showSignInFailure)]);
chooser.value = collection();
chooser.addEventListener("change", () => (location.search = new URLSearchParams({ collection: chooser.value.trim() })));

document.getElementById("change-key").addEventListener("click", askForKey);
addEventListener("keyneeded", askForKey);
addEventListener("hashchange", show);
suggestCollections();
show();
