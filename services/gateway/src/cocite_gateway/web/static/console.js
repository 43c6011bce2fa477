// Shows the view that the address names, and keeps the key.

import { collection } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import * as signIn from "./sign-in.js";
import { reminder } from "./uploads.js";
import { VIEWS } from "./views.js";

const menu = document.getElementById("menu");
const main = document.querySelector("main");
const notices = el("div");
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
  for (const link of menu.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${entry.name}` ? "page" : null;
  fill(document.getElementById("open-menu"), entry.label ?? title);
  main.classList.toggle("wide", Boolean(view.isWide));
  fill(main, el("h1.unseen", title), notices, view.name !== "documents" && reminder, content);
  scrollTo(0, 0);
  (focus ?? main).focus({ preventScroll: true });
}

function drawMenu() {
  const link = ({ name, label }) => el("a", { href: `#${name}` }, label);
  const groups = Map.groupBy(VIEWS.filter(({ label }) => label), ({ group }) => group);
  fill(menu.querySelector("nav"), [...groups].map(([group, views]) => el("div", el("p.eyebrow", group), views.map(link))));
}

function loadStyles() {
  const names = new Set(VIEWS.map(({ styles }) => styles).filter(Boolean));
  const load = (name) => new Promise((onload, onerror) => document.head.append(el("link", { rel: "stylesheet", href: `static/${name}`, onload, onerror })));
  return Promise.all([...names].map(load)).catch(() => fill(notices, el("p.warning", "Part of the console could not be loaded. Reload the page.")));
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
  show();
}

drawMenu();
await Promise.all([loadStyles(), signIn.finish().catch(showSignInFailure)]);
fill(menu.querySelector("#collection strong"), collection());
document.getElementById("api").search = location.search;
menu.addEventListener("click", ({ target }) => target.closest("a") && menu.togglePopover(false));

document.getElementById("change-key").addEventListener("click", askForKey);
addEventListener("keyneeded", askForKey);
addEventListener("hashchange", show);
show();
if (signInFailure.textContent) askForKey(); // The view may have made no call that asks for it.
